"""Kinks: a feature is continuous, but its slope jumps, as at an onset or where a gap closes and opens again.

Such a feature is the larger of two smooth sheets, or the smaller (Breiman's hinge, 1993), and the border is
where they cross. It stands if a sharp hinge fits the runs better than any rounded one, or one sheet.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from phasescout.base.arrays import Array
from phasescout.phases.layout import RESOLUTION
from phasescout.phases.notches import is_a_notch
from phasescout.phases.polynomials import count_terms, fit, highest_degree, terms_at
from phasescout.phases.protocol import Kind
from phasescout.phases.splits import HARDLY_KNOWN, Runs, Split

FEWEST_RUNS = 40
MOST_TERMS, RUNS_A_TERM = 56, 10
"""Of each sheet."""
TRIED = 2
"""The features that a polynomial fits worst."""
LEAST_MISFIT = 0.002
"""In spans. A feature that a polynomial follows this closely has no kink that matters."""
LEAST_VOLUME = 0.03
NEAR_ZERO = 0.25
"""Before an onset, a feature stays below this share of its usual size after it."""
MARGIN = 2 * RESOLUTION
"""Runs this near to an earlier border are left out, for a feature may be as steep as it likes there."""
ROUNDS = 6
REACH = 0.2
"""Of a knob's range. The hinge is judged among the runs that lie this near to it."""
ROUNDINGS = RESOLUTION * np.array([1.3, 3.0, 8.0])
"""The widths of the logistic curves by which the rounded hinges turn."""
LEAST_TURN = 0.4
"""In spans for each knob's range: the least jump in the slope."""
EVIDENCE, SUSPECT = 14.0, 2.0
"""The lead in χ² of the sharp hinge: odds of 1,000 to 1 to stand, and of 3 to 1 to be worth more runs."""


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
        count = len(self.lift)
        return float(count * np.log(np.mean(self.residuals**2) + 1e-8) + 2 * self.size * np.log(count))


def fit_hinge(terms: Array, values: Array, lift: Array, softness: Array | float, weights: Array) -> Hinge:
    """By Gauss and Newton's method from this lift. With a softness the lift is rounded, as a softplus."""
    best, least, size = Hinge(lift, values, terms.shape[1]), np.inf, terms.shape[1]
    for _ in range(ROUNDS):
        share, raised = expit(lift / softness), softness * np.logaddexp(0, lift / softness)
        both = fit(np.hstack([terms, terms * share[:, None]]), values - raised + share * lift, weights)
        for stride in (1.0, 0.4):
            moved = lift + stride * (terms @ both[size:] - lift)
            left = values - softness * np.logaddexp(0, moved / softness)
            left -= terms @ (both[:size] if stride == 1 else fit(terms, left, weights))
            if (error := weights @ left**2) < least:
                break
        if error > 0.995 * least:
            return Hinge(moved, left, size) if error < least else best
        best, least, lift = Hinge(moved, left, size), error, moved
    return best


def first_lifts(places: Array, values: Array) -> list[Array]:
    """Two guesses: across the direction in which the feature bends up most, and across a contour."""
    centred = places - places.mean(axis=0)
    pairs = (centred[:, :, None] * centred[:, None]).reshape(len(places), -1)
    bends = fit(np.column_stack([pairs, centred, np.ones(len(places))]), values)[: pairs.shape[1]]
    sizes, directions = np.linalg.eigh(bends.reshape(places.shape[1], -1))
    most = sizes.argmax()
    return [centred @ directions[:, most], values - np.median(values)]


def best_hinge(terms: Array, knobs: int, values: Array, lifts: list[Array]) -> Hinge:
    """Raise the degree of the sheets while it pays."""
    even, best = np.ones(len(values)), None
    for degree in range(1, highest_degree(knobs, terms.shape[1]) + 1):
        part = terms[:, : count_terms(knobs, degree)]
        starts = [*(lifts if degree <= 3 else []), *([best.lift] if best else [])]
        found = min(
            (fit_hinge(part, values, lift, 1e-9, even) for lift in starts), key=lambda each: each.cost
        )
        if best is None or found.cost < best.cost:
            best = found
        elif best.size < count_terms(knobs, degree - 1):
            break
    assert best is not None
    return best


def evidence_for(hinge: Hinge, terms: Array, values: Array, runs: Runs) -> tuple[float, Array]:
    """The lead in χ² of a sharp hinge near this one, and the runs on its lifted side."""
    places, terms = runs.layout.places, terms[:, : hinge.size]
    side, coefficients = hinge.lift > 0, fit(terms, hinge.lift)
    if min(runs.layout.volumes[side].sum(), runs.layout.volumes[~side].sum()) < LEAST_VOLUME:
        return 0.0, side
    nudged = np.concatenate([places, *(places + 1e-5 * unit for unit in np.eye(places.shape[1]))])
    lifts = terms_at(nudged, highest_degree(places.shape[1], hinge.size))[:, : hinge.size] @ coefficients
    lifts = lifts.reshape(-1, len(places))
    slope = np.linalg.norm(lifts[1:] - lifts[0], axis=0) / 1e-5 + 1e-9
    depth = np.where(side[:, None] == side, np.inf, runs.layout.distances).min(axis=1)
    depth = np.minimum(depth, np.abs(hinge.lift) / slope)
    beside = depth < 2 * RESOLUTION
    if beside.sum() < 6 or np.median(slope[beside]) < LEAST_TURN:
        return 0.0, side
    weights = np.exp(-((depth / REACH) ** 4)) + 1e-4
    sharp, *rounded = (
        fit_hinge(terms, values, hinge.lift, width * np.maximum(slope, np.median(slope[beside]) / 2), weights)
        for width in (1e-9, *ROUNDINGS)
    )
    own, *others = (weights @ each.residuals**2 for each in (sharp, *rounded))
    sheet = terms_at(places, highest_degree(places.shape[1], 3 * hinge.size))
    others.append(weights @ (values - sheet @ fit(sheet, values, weights)) ** 2)
    # A misfit that neighbours share is no noise, and counts once for all of them.
    near = sharp.residuals[runs.layout.order[:, 1:4]].sum(axis=1)
    shared = max(0.0, weights @ (sharp.residuals * near))
    variance = (own + 2 * shared) / max(weights.sum() - 2 * hinge.size, 1) + LEAST_MISFIT**2 / 4
    return (min(others) - own) / variance, side


def find_kink(whole: Runs) -> tuple[Split | None, Split | None]:
    """A kink that stands; or else one that leads, but by too little.

    A ready map takes sizes and roots, and so makes corners of its own. Only its landmarks' onsets count.
    """
    is_inner = whole.layout.edges > MARGIN
    if is_inner.sum() < FEWEST_RUNS:
        return None, None
    runs = whole.among(is_inner)
    places, knobs = runs.layout.places, runs.layout.places.shape[1]
    degree = highest_degree(knobs, min(MOST_TERMS, len(places) / RUNS_A_TERM))
    is_plain = ~runs.noise.any(axis=0) | (runs.trust > 1)
    known = np.flatnonzero(is_plain & (np.quantile(runs.noise, 0.9, axis=0) < HARDLY_KNOWN))
    if not degree or not len(known):
        return None, None
    terms = terms_at(places, degree)
    left = runs.values[:, known] - terms @ fit(terms, runs.values[:, known])
    misfits = (left * left[runs.layout.order[:, 1]]).mean(axis=0)
    best, lead = None, SUSPECT
    for column in np.argsort(-misfits, kind="stable")[: min(TRIED, (misfits > LEAST_MISFIT**2).sum())]:
        # At a kink the misfit has a sharp ridge, on the side to which the corner points.
        upright = -np.sign(np.sum(left[:, column] ** 3)) * runs.values[:, feature := known[column]]
        values = upright - upright.mean()
        lifts = first_lifts(places, values)
        evidence, side = evidence_for(best_hinge(terms, knobs, values, lifts), terms, values, runs)
        is_onset = (
            np.quantile(np.abs(upright[~side]), 0.8) < NEAR_ZERO * np.median(upright[side])
            if evidence
            else False
        )
        if evidence > lead and (is_onset or not runs.noise[:, feature].any()):
            if is_a_notch(side, values, runs.layout):
                continue
            weights, side = (
                np.eye(len(runs.trust))[feature],
                side[whole.layout.distances[:, is_inner].argmin(axis=1)],
            )
            border = whole.border(side, weights, Kind.CONTINUOUS, evidence >= EVIDENCE)
            best, lead = Split(border, side), evidence
    return (best, None) if lead >= EVIDENCE else (None, best)
