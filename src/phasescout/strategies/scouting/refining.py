"""The move that draws the boundaries more finely: the run that is expected to right the most wrong area."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from scipy.special import log_ndtr

from phasescout.base.arrays import Array, stream
from phasescout.phases.layout import squared_distances
from phasescout.phases.predict import Predictor
from phasescout.phases.tracing import Trace, trace
from phasescout.space.space import Space
from phasescout.strategies.scouting.outlook import Outlook
from phasescout.strategies.scouting.planner import Planner, Proposal

FINE = 0.002
"""Of a knob's range. The scout spends no run on a boundary whose error is smaller."""
PROBES, PLACES = 1024, 300
SMALL = 0.015
"""A wrong patch costs a phase in proportion to its smallness, down to about this share of the space."""
FAILURE = 0.3
"""What the edge of a region of failures is worth, beside a boundary between phases."""
CERTAIN = 5.0
"""A margin at which a run's result is a foregone conclusion."""


@dataclass(frozen=True)
class Front:
    """Places on the predicted boundaries, and how a run at one would lessen the doubt at the others."""

    places: Trace
    worth: Array
    correlation: Array
    noise: Array
    """A run tells only a side. That is like measuring the wall with this variance, relative to its own."""

    def best(self, waiting: Array, tolerance: float) -> Array | None:
        """The runs at the points `waiting` count as if they had lessened the doubt already."""
        taken = _is_among(self.places.points, waiting)
        shared = self.correlation[taken]
        among = shared[:, taken] + np.diag(self.noise[taken])
        left = self.correlation - shared.T @ np.linalg.solve(among, shared)
        variance = np.maximum(left.diagonal(), 1e-9)
        errors = self.places.errors * np.sqrt(variance)
        costs = self.worth * errors * (errors > tolerance)
        gains = left**2 @ (costs / variance) / (variance + self.noise) * (costs > 0) * ~taken
        return self.places.points[gains.argmax()] if gains.any() else None


def refine(planner: Planner) -> Proposal | None:
    point = _front_in_view(planner.outlook, planner.space).best(planner.waiting / planner.knobs, FINE)
    return None if point is None else Proposal(point)


@lru_cache(maxsize=1)
def _front_in_view(outlook: Outlook, space: Space) -> Front:
    rng = stream(len(outlook.points), "front")
    predictor = Predictor(space.snap(outlook.points), outlook.phase, space.choices, rng, hasty=True)
    return front_of(predictor, space, wishes(outlook.phase, outlook.parent, outlook.failed))


def wishes(labels: Array, accepted: Array, failed: Array) -> Array:
    """(labels, labels): how much each boundary is wanted, by the runs that steering has accepted."""
    kept = np.bincount(labels, accepted) / np.maximum(np.bincount(labels), 1)
    sound = np.where(np.bincount(labels, failed), FAILURE, 1)
    return np.maximum.outer(kept, kept) * np.minimum.outer(sound, sound)


def front_of(predictor: Predictor, space: Space, wanted: Array) -> Front:
    probes = space.even(PROBES, stream(len(predictor.labels), "probes"))
    places = trace(predictor, space, probes, PLACES)
    places = places.of(wanted[*places.pairs.T] > 0)
    # Runs right on a blurred boundary are tosses of a coin, which do not show how wide it is.
    aside = places.points + np.resize([[1], [-1]], (len(places.points), 1)) * places.widths
    places = replace(places, points=space.snap(aside.clip(0, 1)))
    places = places.of(space.allowed(places.points) & ~_is_among(places.points, predictor.points))
    smaller = places.shares.min(axis=1)
    worth = np.sqrt(smaller) / (smaller + SMALL) * wanted[*places.pairs.T]

    columns = predictor.columns(places.points)
    correlation, noise = np.zeros((len(columns), len(columns))), np.zeros(len(columns))
    for surface, rows in predictor.surfaces(columns, *places.pairs.T):
        spread = np.sqrt(surface.variance(columns[rows]))
        correlation[np.ix_(rows, rows)] = surface.covariance(columns[rows]) / np.outer(spread, spread)
        margins = surface.margin(columns[rows]).clip(-CERTAIN, CERTAIN)
        # Fisher's information in a yes or no, which is 2/π right on the wall.
        information = np.exp(-(margins**2) - log_ndtr(margins) - log_ndtr(-margins)) / (2 * np.pi)
        noise[rows] = (1 + surface.scales.blur / spread**2) / information - 1
    return Front(places, worth, correlation, noise)


def _is_among(points: Array, others: Array) -> Array:
    return squared_distances(points, others).min(axis=1, initial=1) < 1e-12
