"""The feature map for (time, oscillator) phases in radians.

It is blind to the oscillators' order, to a common rotation at any speed, to mirroring, and to wrapping.
"""

import numpy as np

from phasescout.base.arrays import Array
from phasescout.base.errors import InputError
from phasescout.features.checks import real, require_times, settled
from phasescout.features.protocol import Entry, FeatureMap, columns

TIMES = 160
OSCILLATORS = 128
"""Pairs are compared among at most this many oscillators."""
LOCKED = 0.98
"""Two oscillators are locked if their phase difference has at least this resultant length over time."""
TIGHT = 0.99
GAP = 2.5
GROUP = 0.26
"""The least share of the oscillators that counts as a cluster."""

ENTRIES = [
    Entry("coherence", 0.6, quoted=True),
    Entry("swing of coherence", 0.25, quoted=True),
    Entry("two-cluster order", 2.0),
    Entry("largest locked share", 2.0, quoted=True),
    Entry("clusters", 4.0),
    Entry("share in clusters", 1.0),
    Entry("coherence of the others", 1.0),
    Entry("swing of the others", 0.5),
    *(Entry(f"local coherence, {part} third", 0.6) for part in ("lowest", "middle", "highest")),
    *(Entry(f"swing of local coherence, {part} third", 0.25) for part in ("lowest", "middle", "highest")),
]


def find_clusters(pairs: Array) -> tuple[int, Array]:
    """How many tight groups move in phase, apart from all the rest, and which oscillators are in one."""
    count = len(pairs)
    order = np.argsort(-pairs.real, axis=1)
    ranked = np.take_along_axis(pairs, order, axis=1)
    # For each oscillator, consider the group of its nearest 1, 2, 3 … companions.
    sizes = np.arange(1, count)
    tight = np.abs(np.cumsum(ranked, axis=1)[:, :-1]) > TIGHT * sizes
    distances = np.sqrt(np.maximum(2 - 2 * ranked.real, 0.0))
    # A few stragglers may sit in the gap around a cluster.
    beyond = np.minimum(sizes + count // 12, count - 1)
    apart = distances[:, beyond] > GAP * distances[:, :-1] + 0.03
    slipping = np.maximum.accumulate(np.abs(ranked)[:, ::-1], axis=1)[:, -2::-1] < LOCKED
    largest = (sizes * (tight & (apart | slipping) & (sizes >= max(2, GROUP * count)))).max(axis=1)
    clusters, clustered = 0, np.zeros(count, bool)
    while largest.any():
        seed = largest.argmax()
        members = order[seed, : largest[seed]]
        largest[members] = 0
        if not clustered[members].any():
            clustered[members] = True
            clusters += 1
        largest[seed] = 0
    return clusters, clustered


def local_coherence(rotors: Array, pairs: Array) -> Array:
    """(time, oscillator): the coherence of the quarter of all oscillators that are most like each one."""
    count = len(pairs)
    profile = np.concatenate([pairs.real, pairs.imag], axis=1)
    likeness = 2 * profile @ profile.T - (profile**2).sum(axis=1)
    company = max(2, count // 4)
    nearest = np.argpartition(-likeness, company - 1, axis=1)[:, :company]
    members = np.zeros((count, count))
    np.put_along_axis(members, nearest, 1 / company, axis=1)
    return np.abs(rotors @ members.T)


class OscillatorFeatures(FeatureMap):
    kind = "phases"

    def __call__(self, observation: Array) -> Array:
        phases = real(observation, self.kind, "(time, oscillator)", (2,))
        require_times(phases, self.kind, 4)
        if phases.shape[1] < 2:
            raise InputError(
                'observes="phases" needs at least two oscillators. For one, use observes="series".'
            )
        rotors = np.exp(1j * settled(phases, TIMES))
        coherence = np.abs(rotors.mean(axis=1))
        two_clusters = np.abs((rotors * rotors).mean(axis=1)).mean()

        rotors = rotors[:, :: int(np.ceil(rotors.shape[1] / OSCILLATORS))]
        pairs = rotors.conj().T @ rotors / len(rotors)
        locked = (np.abs(pairs) > LOCKED).mean(axis=1).max()
        clusters, clustered = find_clusters(pairs)
        others = np.abs(rotors[:, ~clustered].mean(axis=1)) if not clustered.all() else np.ones(1)
        local = local_coherence(rotors, pairs)
        means, swings = local.mean(axis=0), local.std(axis=0)
        thirds = np.argsort(means)[(np.array([1, 3, 5]) * len(means)) // 6]
        whole = [coherence.mean(), coherence.std(), two_clusters, locked, clusters, clustered.mean()]
        return np.array([*whole, others.mean(), others.std(), *means[thirds], *swings[thirds]])

    def entries(self, size: int) -> list[Entry]:
        return ENTRIES

    def regimes(self, features: Array) -> Array:
        run = columns(ENTRIES, features)
        coherence, clusters, locked = run["coherence"], run["clusters"], run["largest locked share"]
        all_locked, all_clustered = locked == 1, run["share in clusters"] == 1
        # Unequal oscillators that lock can bunch by chance inside their one group.
        bunched = (locked > 0.75) & (coherence > 0.7) & (run["share in clusters"] < 0.45)
        chimera = (clusters > 0) & ~all_clustered & ~bunched
        cases = {
            "synchronised": (coherence > 0.99) | (all_locked & (coherence > 0.7) & ~chimera & ~all_clustered),
            "clusters at fixed angles": all_clustered & all_locked & (run["swing of coherence"] < 0.01),
            "clusters that move against each other": all_clustered,
            "chimera, mostly in clusters": chimera & (run["share in clusters"] > 0.55),
            "chimera, breathing": chimera & (run["swing of the others"] > 0.15),
            "chimera, steady": chimera,
            "partly synchronised": (locked >= 0.5) & (coherence > 0.5),
            "locked but spread out": all_locked,
        }
        return np.select(list(cases.values()), list(cases), "incoherent")
