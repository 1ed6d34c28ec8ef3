"""The feature map for (time, oscillator) phases in radians.

It is blind to the oscillators' order, to a common rotation at any speed, to mirroring, and to wrapping.
"""

import numpy as np

from phasescout.arrays import Array
from phasescout.errors import InputError
from phasescout.features.checks import real, require_times, settled
from phasescout.features.protocol import Entry, FeatureMap, columns

TIMES = 160
OSCILLATORS = 128
"""Pairs are compared among at most this many oscillators."""
LOCKED = 0.98
"""Two oscillators are locked if their phase difference has at least this resultant length over time."""
GROUP = 0.15
"""The least share of the oscillators that counts as a group."""

ENTRIES = [
    Entry("coherence", 0.6, divides=True, quoted=True),
    Entry("swing of coherence", 0.25, quoted=True),
    Entry("two-cluster order", 2.0),
    Entry("locked groups", 4.0),
    Entry("locked share", 1.0, quoted=True),
    Entry("share of the largest group", 1.0),
    Entry("coherence of the unlocked", 1.0),
    Entry("swing of the unlocked", 0.5),
    *(Entry(f"local coherence, {part} third", 0.6) for part in ("lowest", "middle", "highest")),
    *(Entry(f"swing of local coherence, {part} third", 0.25) for part in ("lowest", "middle", "highest")),
]


def locked_groups(locking: Array) -> list[Array]:
    """Masks of the groups whose members keep their phase differences, largest first."""
    linked, groups = locking > LOCKED, []
    least = max(2, GROUP * len(locking))
    while (sizes := linked.sum(axis=1)).max() >= least:
        members = linked[sizes.argmax()].copy()
        groups.append(members)
        linked[members] = linked[:, members] = False
    return groups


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
        groups = locked_groups(np.abs(pairs))
        locked = np.any(groups, axis=0) if groups else np.zeros(len(pairs), bool)
        others = np.abs(rotors[:, ~locked].mean(axis=1)) if not locked.all() else np.ones(1)
        local = local_coherence(rotors, pairs)
        means, swings = local.mean(axis=0), local.std(axis=0)
        thirds = np.argsort(means)[(np.array([1, 3, 5]) * len(means)) // 6]
        largest = groups[0].mean() if groups else 0.0
        whole = [coherence.mean(), coherence.std(), two_clusters, len(groups), locked.mean(), largest]
        return np.array([*whole, others.mean(), others.std(), *means[thirds], *swings[thirds]])

    def entries(self, size: int) -> list[Entry]:
        return ENTRIES

    def regimes(self, features: Array) -> Array:
        run = columns(ENTRIES, features)
        groups, all_locked = run["locked groups"], run["locked share"] > 0.99
        cases = {
            "incoherent": groups == 0,
            "synchronised": all_locked & (groups == 1) & (run["coherence"] > 0.7),
            "locked out of phase": all_locked & (groups == 1),
            "groups that slip past each other": all_locked,
            "partly locked, the others breathing": run["swing of the unlocked"] > 0.08,
        }
        return np.select(list(cases.values()), list(cases), "partly locked, the others steady")
