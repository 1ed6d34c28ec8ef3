"""Is a phase real? What its runs did when they were made again with other seeds."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from phasescout.base.arrays import Array
from phasescout.phases.families import Family

FAILED = -1


@dataclass(frozen=True)
class Check:
    phase: int
    outcomes: Counter[int]
    """How many of the reruns ended in each phase, or `FAILED`."""
    states: int = 1
    """The most states that were reached at the parameters of one of its runs."""
    witness: int | None = None
    """The id of that run, if they were several; else of one whose reruns ended in several phases."""
    is_measured: bool = True
    """False if the runs have only words, among which no gap can show."""

    @property
    def reruns(self) -> int:
        return self.outcomes.total()

    @property
    def rivals(self) -> list[int]:
        """The other phases that the same parameters can end in."""
        return sorted(set(self.outcomes) - {self.phase, FAILED})

    @property
    def multistable(self) -> bool | None:
        """None if nothing is known: no rerun succeeded, or only words differ."""
        if self.states > 1:
            return True
        is_known = self.reruns > self.outcomes[FAILED] and (self.is_measured or not self.rivals)
        return False if is_known else None


def check_phases(
    count: int,
    outcome: Mapping[int, int],
    repeats: Mapping[int, int],
    families: list[Family],
    ids: Array,
    is_measured: bool = True,
) -> list[Check]:
    """`outcome` gives each finished run's phase or `FAILED`, and `repeats` the run that each rerun repeats.

    `ids` gives the id of each row in the `families`. A phase is judged by the reruns of its own runs. One
    that has none, but turned up as the rerun of another phase's run, is judged by the other runs there.
    """
    ends: dict[int, Counter[int]] = {}
    for rerun, original in repeats.items():
        if rerun in outcome and original in outcome:
            ends.setdefault(original, Counter([outcome[original]]))[outcome[rerun]] += 1

    def check(phase: int) -> Check:
        own = [run for run in ends if outcome[run] == phase] or [run for run in ends if ends[run][phase]]
        outcomes = sum((ends[run] - Counter([phase]) for run in own), Counter[int]())
        states, witness = 1, next((run for run in own if ends[run].keys() - {phase, FAILED}), None)
        for family in families:
            if len(family.states) > states and phase in map(outcome.get, ids[family.rows].tolist()):
                states, witness = len(family.states), int(ids[family.rows[0]])
        return Check(phase, outcomes, states, witness, is_measured)

    return [check(phase) for phase in range(count)]
