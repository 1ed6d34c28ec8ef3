"""Words for oscillators' phases."""

from phasescout.features.measurement import Measurements

CHANCE = 2.0
"""Over the root of their number: the order that scattered oscillators show by chance, with room to spare."""
ORDERED = 0.9
IN_PHASE = 0.03
"""In radians. Only identical oscillators come this close, and a chimera is a state of identical ones."""
TIGHT, LOCKED = 0.12, 0.1
FEWEST_IN_A_CHIMERA = 12


def oscillator_words(run: Measurements) -> str:
    count, coherence = run["oscillators"].value, run["coherence"].value
    orders = {clusters: run[f"{clusters}-cluster order"].value for clusters in range(2, 7)}
    tightest, loosest = (run[f"spread in the {word} third"].value for word in ("tightest", "loosest"))
    is_locked = run["slip of pairs"].value < LOCKED
    if tightest < IN_PHASE and loosest > TIGHT and not is_locked and count >= FEWEST_IN_A_CHIMERA:
        return "chimera"
    if coherence > 0.99 or (is_locked and coherence > ORDERED):
        return "synchronised"
    even = next((clusters for clusters, order in orders.items() if order > 0.75 and coherence < 0.5), None)
    if even and count > even:
        return f"{even} clusters"
    if loosest < IN_PHASE:
        return "clusters at fixed angles" if is_locked else "clusters that move against each other"
    if is_locked:
        return "locked but spread out"
    if coherence > min(CHANCE / count**0.5, ORDERED):
        return "partly synchronised"
    return (
        "incoherent" if max(*orders.values(), run["order of neighbours"].value) < CHANCE / count**0.5 else ""
    )
