"""Is a phase real? What its runs did when they were made again with other seeds."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

FAILED = -1


@dataclass(frozen=True)
class Check:
    phase: int
    outcomes: Counter[int]
    """How many of the reruns ended in each phase, or `FAILED`."""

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
        return bool(self.rivals) if self.reruns > self.outcomes[FAILED] else None

    @property
    def verdict(self) -> str:
        if not self.reruns:
            return "not rerun"
        clauses = [f"{self.outcomes[self.phase]} of {self.reruns} reruns with other seeds agree"]
        clauses += [f"{self.outcomes[rival]} ended in phase {rival}" for rival in self.rivals]
        if self.outcomes[FAILED]:
            clauses.append(f"{self.outcomes[FAILED]} failed")
        return ("multistable: " if self.multistable else "") + ", ".join(clauses)


def check_phases(count: int, outcome: Mapping[int, int], repeats: Mapping[int, int]) -> list[Check]:
    """`outcome` gives each finished run's phase or `FAILED`, and `repeats` the run that each rerun repeats.

    A phase is judged by the reruns of its own runs. One that has none, but turned up as the rerun of another
    phase's run, is judged by the other runs at those parameters.
    """
    families: dict[int, Counter[int]] = {}
    for rerun, original in repeats.items():
        if rerun in outcome and original in outcome:
            families.setdefault(original, Counter([outcome[original]]))[outcome[rerun]] += 1

    def check(phase: int) -> Check:
        own = [family for original, family in families.items() if outcome[original] == phase]
        witnesses = own or [family for family in families.values() if phase in family]
        return Check(phase, sum((family - Counter([phase]) for family in witnesses), Counter()))

    return [check(phase) for phase in range(count)]
