"""Is a phase real? What its runs did when they were made again with other seeds."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from phasescout.base.arrays import Array

FAILED = -1
LEAST_DISTANCE = 0.15
"""States closer than this, in unit-free coordinates, are one."""
SAME = 0.02
"""Of the distance between the farthest two runs: closer than this, two runs are in the same state."""


@dataclass(frozen=True)
class Check:
    phase: int
    outcomes: Counter[int]
    """How many of the reruns ended in each phase, or `FAILED`."""
    states: int = 1
    """How many distinct states within the phase, such as two wells, were reached at the same parameters."""
    witness: int | None = None
    """The id of a run whose reruns showed more than one phase or state."""

    @property
    def reruns(self) -> int:
        return self.outcomes.total()

    @property
    def rivals(self) -> list[int]:
        """The other phases that the same parameters can end in."""
        return sorted(set(self.outcomes) - {self.phase, FAILED})

    @property
    def multistable(self) -> bool | None:
        """None if no rerun succeeded, so that nothing is known."""
        return self.witness is not None if self.reruns > self.outcomes[FAILED] else None

    @property
    def verdict(self) -> str:
        if not self.reruns:
            return "not rerun"
        clauses = [f"{self.outcomes[self.phase]} of {self.reruns} reruns with other seeds agree"]
        clauses += [f"{self.outcomes[rival]} ended in phase {rival}" for rival in self.rivals]
        if self.outcomes[FAILED]:
            clauses.append(f"{self.outcomes[FAILED]} failed")
        if self.states > 1:
            clauses.append(f"and it has {self.states} distinct states at the same parameters")
        return (f"multistable at run {self.witness}: " if self.multistable else "") + ", ".join(clauses)


def check_phases(
    count: int, outcome: Mapping[int, int], repeats: Mapping[int, int], state: Mapping[int, Array]
) -> list[Check]:
    """`outcome` gives each finished run's phase or `FAILED`, and `repeats` the run that each rerun repeats.

    `state` gives the unit-free order parameters of the good runs in `repeats`. A phase is judged by the
    reruns of its own runs. One that has none, but turned up as the rerun of another phase's run, is judged
    by the other runs at those parameters.
    """
    families: dict[int, list[int]] = {}
    for rerun, original in repeats.items():
        if rerun in outcome and original in outcome:
            families.setdefault(original, [original]).append(rerun)

    def check(phase: int) -> Check:
        own = [family for original, family in families.items() if outcome[original] == phase]
        outcomes, states, witness = Counter[int](), 1, None
        for family in own or families.values():
            if inside := [state[run] for run in family if outcome[run] == phase]:
                ends, wells = Counter(outcome[run] for run in family), distinct_states(np.array(inside))
                outcomes += ends - Counter([phase])
                states = max(states, wells)
                if wells > 1 or ends.keys() - {phase, FAILED}:
                    witness = family[0]
        return Check(phase, outcomes, states, witness)

    return [check(phase) for phase in range(count)]


def distinct_states(values: Array) -> int:
    """The number of tight groups among these runs; 1 if they merely scatter, as noisy or chaotic runs do."""
    distances = np.linalg.norm(values[:, None] - values, axis=-1)
    groups = len(np.unique((distances <= SAME * distances.max()).argmax(axis=1)))
    return groups if distances.max() > LEAST_DISTANCE and groups <= len(values) / 2 else 1
