"""A feature fitted as the larger of two smooth sheets (Breiman's hinge, 1993)."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, diags_array
from scipy.sparse.csgraph import connected_components
from scipy.sparse.linalg import eigsh
from scipy.special import expit

from phasescout.base.arrays import Array
from phasescout.phases.layout import RESOLUTION, Layout
from phasescout.phases.polynomials import count_terms, fit, highest_degree, terms_at

RUNS_A_TERM = 6
"""Of each sheet."""
LEAST_MISFIT = 0.002
"""In spans. A feature that is followed this closely has no further kink that matters."""
SHARP = 1e-9
"""The softness of a hinge that is not rounded."""
ROUNDINGS = RESOLUTION * np.array([1.3, 3.0, 8.0])
"""The widths of the logistic curves by which the rounded hinges turn."""
ROUNDS = 6
FIRST_PATCH, GROWTH = 10, 1.5
"""A grown hinge starts with so many runs for each term of a plane, and widens by this factor."""
NEIGHBOURS = 8
GRAZING = 0.3
"""Sheets that cross at less than this share of their usual angle only graze each other."""
REACH = 0.2
"""Of a knob's range. A hinge is judged among the runs that lie this near to it."""
EVIDENCE, SUSPECT = 20.0, 2.0
"""The lead in χ² of a corner: odds of 20,000 to 1 to stand, and of 3 to 1 to be worth more runs."""
CLEAR = 3.0
"""In residuals. A lift of this size has a sign that can be believed."""


@dataclass(frozen=True)
class Hinge:
    """The values are a smooth sheet, plus `lift` wherever that is positive."""

    lift: Array
    residuals: Array
    size: int
    """The terms of each sheet."""

    @property
    def cost(self) -> float:
        """Schwarz's criterion."""
        count, variance = len(self.lift), np.mean(self.residuals**2) + LEAST_MISFIT**2 / 4
        return float(count * np.log(variance) + 2 * self.size * np.log(count))

    def lifted(self, layout: Layout, slack: float = 0.0) -> Array:
        """Nothing keeps the hidden sheet from grazing the other far from their crease. That is no lift.

        So a clearly lifted run must lie nearer than a clearly sunk one, or at most `slack` farther.
        """
        is_clear = np.abs(self.lift) > CLEAR * self.residuals.std()
        up, down = (
            layout.distances[:, is_clear & each].min(axis=1, initial=np.inf)
            for each in (self.lift > 0, self.lift < 0)
        )
        return (self.lift > 0) & (up <= down + slack)

    def creased(self, layout: Layout) -> Array:
        """As `lifted`, but where two sheets that graze change places, the side stays the same.

        Neighbours across a steep crease are to differ, and all others to agree. The leading eigenvector
        of those wishes meets them best.
        """
        side, near = self.lifted(layout), layout.order[:, 1 : NEIGHBOURS + 1]
        rows = np.broadcast_to(np.arange(len(near))[:, None], near.shape)
        slopes = np.abs(self.lift[rows] - self.lift[near]) / (layout.distances[rows, near] + 1e-9)
        crosses = side[rows] != side[near]
        if not crosses.any():
            return side
        # A link that runs along the crease is gentle too, so each takes the steepest crossing near it.
        steepest = (slopes * crosses).max(axis=1)
        steepest = np.maximum(steepest[rows], steepest[near])
        is_crease = crosses & (steepest > GRAZING * np.quantile(steepest[crosses], 0.8))
        wishes = csr_array(
            (np.where(is_crease, -1.0, 1.0).ravel(), (rows.ravel(), near.ravel())), (len(near),) * 2
        )
        wishes = wishes + wishes.T
        scale = diags_array(abs(wishes).sum(axis=1) ** -0.5)
        found = eigsh(scale @ wishes @ scale, 1, which="LA", v0=side - 0.5, tol=1e-4)[1][:, 0] > 0
        return _without_islets(found if (found == side).mean() >= 0.5 else ~found, layout)


def _without_islets(side: Array, layout: Layout) -> Array:
    """Far from the crease, the hidden sheet is free to surface and fit a few runs in a corner."""
    near = layout.order[:, 1 : NEIGHBOURS + 1]
    rows, ranks = np.nonzero(side[near] == side[:, None])
    patches = connected_components(
        csr_array((np.ones(len(rows)), (rows, near[rows, ranks])), (len(side),) * 2)
    )[1]
    return side ^ (np.bincount(patches)[patches] <= NEIGHBOURS)


def misfit(residuals: Array, layout: Layout) -> Array:
    """The part of their variance that neighbours share, and that is therefore no noise."""
    return (residuals * residuals[layout.order[:, 1]]).mean(axis=0)


def fit_hinge(
    terms: Array,
    values: Array,
    lift: Array,
    softness: Array | float = SHARP,
    weights: Array | float = 1.0,
    sunk: Array | float = 0.0,
    is_level: bool = False,
) -> Hinge:
    """By Gauss and Newton's method from this lift, less `sunk`. A softness rounds it, as a softplus.

    With `is_level` the sheet below the lift is a constant.
    """

    def raised(lift: Array) -> Array:
        return softness * np.logaddexp(0, (lift - sunk) / softness)

    best, least, size = Hinge(lift, values, terms.shape[1]), np.inf, terms.shape[1]
    below = terms[:, :1] if is_level else terms
    for _ in range(ROUNDS):
        share = expit((lift - sunk) / softness)
        both = fit(np.hstack([below, terms * share[:, None]]), values - raised(lift) + share * lift, weights)
        for stride in (1.0, 0.4):
            moved = lift + stride * (terms @ both[-size:] - lift)
            left = values - raised(moved)
            left -= below @ (both[:-size] if stride == 1 else fit(below, left, weights))
            if (error := np.sum(weights * left**2)) < least:
                break
        if error > 0.995 * least:
            return Hinge(moved, left, size) if error < least else best
        best, least, lift = Hinge(moved, left, size), error, moved
    return best


def slope_of(hinge: Hinge, terms: Array, layout: Layout) -> Array:
    """Of the lift, at each run. It has none along a choice, or a knob that does not vary."""
    places, knobs = layout.places, layout.places.shape[1]
    units = np.eye(knobs)[[len(np.unique(knob)) > 2 for knob in places.T]]
    nudged = np.concatenate([places, *(places + 1e-5 * unit for unit in units)])
    lifts = terms_at(nudged, highest_degree(knobs, hinge.size)) @ fit(terms, hinge.lift)
    lifts = lifts.reshape(-1, len(places))
    return np.linalg.norm(lifts[1:] - lifts[0], axis=0) / 1e-5 + 1e-9


def window_of(depth: Array) -> Array:
    return np.exp(-((depth / REACH) ** 4)) + 1e-4


def sheet_error(values: Array, weights: Array, most_terms: float, layout: Layout) -> float:
    """Of one smooth sheet with no hinge."""
    sheet = terms_at(layout.places, highest_degree(layout.places.shape[1], most_terms))
    return float(weights @ (values - sheet @ fit(sheet, values, weights)) ** 2)


def variance_of(residuals: Array, weights: Array, freedom: float, layout: Layout) -> float:
    """A misfit that neighbours share is no noise, and counts once for all of them."""
    shared = max(0.0, weights @ (residuals * residuals[layout.order[:, 1:4]].sum(axis=1)))
    return (weights @ residuals**2 + 2 * shared) / max(freedom, 1)


def cheapest(*hinges: Hinge) -> Hinge:
    return min(hinges, key=lambda each: each.cost)


def _across_the_bend(places: Array, values: Array) -> Array:
    """A first lift, along the direction in which the values bend up most."""
    centred = places - places.mean(axis=0)
    pairs = (centred[:, :, None] * centred[:, None]).reshape(len(places), -1)
    bends = fit(np.column_stack([pairs, centred, np.ones(len(places))]), values)[: pairs.shape[1]]
    sizes, directions = np.linalg.eigh(bends.reshape(places.shape[1], -1))
    return centred @ directions[:, sizes.argmax()]


def plain_hinge(terms: Array, values: Array, layout: Layout) -> Hinge:
    """Fitted to all runs at once, raising the degree of the sheets while it pays."""
    knobs, guesses = (
        layout.places.shape[1],
        [_across_the_bend(layout.places, values), values - np.median(values)],
    )
    best = cheapest(*(fit_hinge(terms[:, : knobs + 1], values, lift) for lift in guesses))
    for degree in range(2, highest_degree(knobs, terms.shape[1]) + 1):
        part, starts = terms[:, : count_terms(knobs, degree)], [*guesses * (degree <= 3), best.lift]
        best = cheapest(best, *(fit_hinge(part, values, lift) for lift in starts))
        if best.size < count_terms(knobs, degree - 1):
            break
    return best


def grown_hinge(terms: Array, values: Array, layout: Layout) -> Hinge:
    """From a patch at the deepest crease, ever wider. It follows a border that winds."""
    knobs, left = layout.places.shape[1], values - terms @ fit(terms, values)
    around = layout.order[left[layout.order[:, :4]].mean(axis=1).argmin()]
    rows, plane = around[: FIRST_PATCH * (knobs + 1)], terms[:, : knobs + 1]
    lift = plane @ fit(plane[rows], _across_the_bend(layout.places[rows], values[rows]))
    while True:
        rows = np.sort(rows)
        top = highest_degree(knobs, min(terms.shape[1], len(rows) / RUNS_A_TERM))
        sizes = {count_terms(knobs, max(degree, 1)) for degree in (top - 1, top)}
        best = cheapest(*(fit_hinge(terms[rows, :size], values[rows], lift[rows]) for size in sorted(sizes)))
        if len(rows) == len(values):
            return best
        lift = terms[:, : best.size] @ fit(terms[rows, : best.size], best.lift)
        rows = around[: int(GROWTH * len(rows))]
