"""All that an atlas knows, as arrays with a row for each finished run."""

from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from phasescout.atlas.causes import Cause, find_causes
from phasescout.atlas.edits import EditInForce, with_name
from phasescout.atlas.wording import rerun_text
from phasescout.base.arrays import Array, stream
from phasescout.phases.basins import Basins
from phasescout.phases.checks import Check
from phasescout.phases.fisher import Fisher
from phasescout.phases.order_parameters import OrderParameter
from phasescout.phases.predict import Predictor
from phasescout.phases.protocol import Border, Kind
from phasescout.phases.shares import Shares
from phasescout.phases.states import States
from phasescout.space.space import Space

PROBES = 4096
LEAST_IMPORTANCE = 0.03
"""Below this, a knob is not said to matter."""


@dataclass(frozen=True)
class Phase:
    found: str
    """Its description without the user's name."""
    rows: Array
    representative: int
    """A row, not an id: pending runs have ids but no rows."""
    check: Check
    doubt: str
    """Why its evidence is thin, and what would settle it; empty if it is not."""
    name: str
    """The user's; empty if there is none."""
    colour: int
    """Its place in the palette."""
    score: float
    """The one in force for most of its runs."""

    @property
    def description(self) -> str:
        return with_name(self.name, self.found)

    @property
    def rerun_note(self) -> str:
        """Empty if it was not rerun."""
        return rerun_text(self.check) if self.check.reruns else ""


@dataclass(frozen=True)
class Findings:
    space: Space
    ids: Array
    points: Array
    labels: Array
    """Each run's phase. A failed run has the label after the last phase's."""
    reasons: dict[int, str]
    repeats: dict[int, int]
    pending: int
    phases: list[Phase]
    borders: dict[tuple[int, int], Border]
    latent: Array
    """The main directions in which behaviour differs; NaN in the rows of failed runs."""
    order_parameters: list[OrderParameter]
    order_values: dict[str, Array]
    """Each order parameter's name and values, in the same order; NaN in the rows of failed runs."""
    predictor: Predictor
    shares: Shares
    edits: list[EditInForce]
    is_labelled: bool
    seed: int
    states: States
    """It has a row for each good run only."""

    @property
    def failure(self) -> int:
        return len(self.phases)

    @property
    def failed(self) -> Array:
        return self.labels == self.failure

    def works_at(self, points: Array) -> Array:
        """Whether the constraint allows each point, and a run there is expected to succeed."""
        works = self.space.allowed(points)
        if self.failed.any():
            works &= self.predictor.predict(points) != self.failure
        return works

    def predictor_of(self, points: Array, labels: Array) -> Predictor:
        """For other labels than the phases."""
        return Predictor(self.space.snap(points), labels, self.space.choices, stream(self.seed, "predictor"))

    @cached_property
    def probes(self) -> Array:
        return self.space.even(PROBES, stream(self.seed, "probes"))

    @cached_property
    def causes(self) -> list[Cause]:
        return find_causes(self.reasons, self.ids, self.points, self.predictor_of)

    def kind_of(self, pair: tuple[int, int]) -> Kind | None:
        """None if the finder has not judged a boundary between these phases. A label can only jump."""
        return self.borders[pair].kind if pair in self.borders else Kind.JUMP if self.is_labelled else None

    @cached_property
    def basins(self) -> Basins:
        return Basins(self.states, partial(self.predictor_of, self.points[~self.failed]))

    @cached_property
    def fisher(self) -> Fisher:
        # Where states coexist, the choice between them is noise, whatever their phases.
        groups = np.where(self.states.counts > 1, self.failure, self.labels[~self.failed])
        return Fisher(self.states.places, self.states.behaviour, groups)

    @property
    def run_colours(self) -> dict[int, int]:
        return {run: phase.colour for phase in self.phases for run in self.ids[phase.rows].tolist()}

    @cached_property
    def importance(self) -> Array:
        """The most that each knob matters: to the phase, to a reason for failure, or to coexistence."""
        predictors = [self.predictor, *(cause.predictor for cause in self.causes if cause.predictor)]
        predictors += [self.basins.predictor] if self.states.present.any() else []
        return np.max([predictor.importance for predictor in predictors], axis=0)

    @property
    def ranked_knobs(self) -> list[str]:
        """The varying parameters, those that matter most first."""
        return [self.space.names[knob] for knob in np.argsort(-self.importance, kind="stable")]

    @property
    def knobs_that_matter(self) -> list[str]:
        return self.ranked_knobs[: np.count_nonzero(self.importance >= LEAST_IMPORTANCE)]
