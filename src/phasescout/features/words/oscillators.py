"""Words for oscillators' phases."""

from phasescout.features.measurement import Measurements
from phasescout.features.words.chance import FEWEST, chance_order

AS_ONE, ORDERED = 0.99, 0.7
"""Of the coherence: within some 8° of each other, and within a half circle."""
IDENTICAL, TIGHT, LOOSE = 0.01, 0.03, 0.12
"""Spreads in radians. A chimera is a state of identical oscillators, and only those come within the first."""
LOCKED = 0.1
"""In radians: the most that a locked pair's difference wobbles."""
CLUSTERED = 0.5
"""Of Daido's order. The histogram of the phases then has deep gaps between its peaks."""


def _equal_clusters(orders: list[float], count: float) -> int:
    """The first harmonic with much order, if those below it have little; else 0."""
    for clusters, order in enumerate(orders[1:], 2):
        is_first = max(orders[: clusters - 1]) < order / 2
        if is_first and order > min(max(CLUSTERED, chance_order(count)), AS_ONE) and count >= 2 * clusters:
            return clusters
    return 0


def oscillator_words(run: Measurements) -> str:
    count, coherence = run["oscillators"].value, run["coherence"].value
    orders = [coherence, *(run[f"{clusters}-cluster order"].value for clusters in range(2, 7))]
    tightest, loosest = (run[f"spread in the {word} third"].value for word in ("tightest", "loosest"))
    is_locked = run["slip of pairs"].value < LOCKED
    if coherence > AS_ONE:
        return "synchronised"
    if tightest < IDENTICAL and loosest > LOOSE and not is_locked and count >= FEWEST:
        return "chimera"
    if clusters := _equal_clusters(orders, count):
        return f"{clusters} clusters"
    if loosest < TIGHT:
        return "clusters at fixed angles" if is_locked else "clusters that move against each other"
    if is_locked:
        return "synchronised" if coherence > ORDERED else "locked but spread out"
    if coherence > chance_order(count):
        return "partly synchronised"
    is_scattered = max(*orders, run["order of neighbours"].value) < chance_order(count)
    return "incoherent" if is_scattered and count >= FEWEST else ""
