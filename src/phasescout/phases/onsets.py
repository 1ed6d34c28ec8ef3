"""Onsets under noise: an order parameter is held at a level, and leaves it with a corner.

Noise and a finite size round that corner, so no step shows in the logarithm. It is still an onset if its foot
is narrower than the resolution, and short beside the rise that follows it. A logistic curve rises over only
four lengths of its foot, and Hill's curves over about seven.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from phasescout.base.arrays import Array
from phasescout.phases.hinges import (
    EVIDENCE,
    ROUNDINGS,
    SHARP,
    SUSPECT,
    Hinge,
    fit_hinge,
    sheet_error,
    slope_of,
    variance_of,
    window_of,
)
from phasescout.phases.layout import RESOLUTION, Layout
from phasescout.phases.polynomials import count_terms, fit, highest_degree, terms_at
from phasescout.phases.protocol import Kind
from phasescout.phases.splits import Runs, Split

END, FEWEST_RUNS = 0.08, 8
"""The level and the top are the medians over this share of the space, which must hold so many runs."""
LEAST_RISE, CLEAR_RISE = 0.15, 10.0
"""From the level to the top: in spans, and in units of the scatter at the level."""
NEAR_ZERO = 0.3
"""Of the rise. A ready map's estimates can level off by themselves, but its order parameters start from 0."""
OFF_LEVEL, LEAST_HEIGHT = 3.0, 0.04
"""A run has left the level if it lies this many scatters, and this share of the rise, above it."""
BAND = 2.5
"""The foot reaches from that height to this many times as much."""
LEAST_VOLUME = 0.05
"""Of either side. A polynomial can bend round a smaller corner of the space."""
TRIED, ALIKE = 3, 0.98
"""So many features are tried, of which no two correlate this well."""
MOST_TERMS, RUNS_A_TERM = 56, 4
"""The fifth degree in three knobs. Only runs that have left the level count."""
SHORT_FOOT, NARROW = 1 / 30, RESOLUTION / 2
"""The most by which an onset is rounded: as a share of the rise, and as a distance."""
FINEST = 0.005
"""Of the rise. No fit is asked to come closer."""
RAGGED = 0.12
"""Of the rise. Runs that scatter more about the fit follow no curve."""


@dataclass(frozen=True)
class Rise:
    """A feature that may be held at a level. `values` are 0 there, and 1 at the top."""

    feature: int
    values: Array
    scatter: float
    doubt: float
    """Lowest for a quiet level with few runs on the foot."""

    @property
    def left_at(self) -> float:
        return max(OFF_LEVEL * self.scatter, LEAST_HEIGHT)


def rises_of(runs: Runs) -> Iterator[Rise]:
    volumes, known = runs.layout.volumes, np.flatnonzero(runs.is_reliable)
    # Runs are ranked by their neighbours, so that their own noise does not choose them.
    order = np.argsort(runs.values[runs.layout.order[:, 1:4]][..., known].mean(axis=1), axis=0).T
    for feature, ranked in zip(known.tolist(), order, strict=True):
        own = runs.values[:, feature]
        ends = [own[each[np.cumsum(volumes[each]) <= END]] for each in (ranked, ranked[::-1])]
        if min(map(len, ends)) < FEWEST_RUNS:
            continue
        middles = [np.median(each) for each in ends]
        for held, level, top in zip(ends, middles, middles[::-1], strict=True):
            rise = abs(top - level)
            if rise < LEAST_RISE or (runs.noise[:, feature].any() and abs(level) > NEAR_ZERO * rise):
                continue
            values, scatter = (own - level) / (top - level), 1.48 * np.median(np.abs(held - level)) / rise
            edges = max(OFF_LEVEL * scatter, LEAST_HEIGHT) * BAND ** np.arange(3)
            on_level, foot, above, _ = np.bincount(np.digitize(values, edges), volumes, 4)
            if scatter * CLEAR_RISE <= 1 and on_level >= 2 * max(LEAST_VOLUME, foot):
                yield Rise(feature, values, scatter, max(scatter, FINEST) * (foot + 0.01) / (above + 0.01))


def fitted(rise: Rise, layout: Layout) -> tuple[Hinge, Array, Array] | None:
    """A level with a hinge, its terms, and how much each run counts. The degree rises while it pays."""
    values, knobs = rise.values, layout.places.shape[1]
    has_left = (values > rise.left_at) & ((values[layout.order[:, 1:4]] > rise.left_at).any(axis=1))
    if not has_left.any():
        return None
    across = layout.across(has_left)
    window = window_of(layout.inland(across))
    if not (top := highest_degree(knobs, min(MOST_TERMS, window @ has_left / RUNS_A_TERM))):
        return None
    terms = terms_at(layout.places, top)
    sunk = -across * np.median((values / np.maximum(across, RESOLUTION))[has_left])
    lift = terms[:, : knobs + 1] @ fit(terms[:, : knobs + 1], np.where(has_left, values, sunk), window)
    hinges, costs, count = [], [], window.sum()
    for degree in range(1, top + 1):
        size = count_terms(knobs, degree)
        hinges.append(fit_hinge(terms[:, :size], values, lift, SHORT_FOOT, window, is_level=True))
        costs.append(count * np.log(window @ hinges[-1].residuals ** 2 + 1e-12) + size * np.log(count))
        lift = hinges[-1].lift
        if np.argmin(costs) < degree - 2:
            break
    best = hinges[np.argmin(costs)]
    return best, terms[:, : best.size], window


def evidence_for(rise: Rise, layout: Layout) -> tuple[float, Array]:
    """The lead in χ² of a short foot over a long one, and the runs that have left the level."""
    if not (found := fitted(rise, layout)):
        return 0.0, rise.values > 0
    hinge, terms, window = found
    side = hinge.lifted(layout)
    beside = np.flatnonzero(side & (hinge.lift < 1 / 3) & (window > 0.5))
    if layout.smaller_volume(side) < LEAST_VOLUME or len(beside) < 6:
        return 0.0, side
    quiet, lively = (np.average(hinge.residuals[each] ** 2, weights=window[each]) for each in (~side, side))
    if lively > RAGGED**2 or quiet > rise.left_at**2:
        return 0.0, side
    # A level is often far quieter than the rise, and it is there that a long foot shows.
    weights = window / (np.interp(hinge.lift, (-0.1, 0.2), (quiet, max(quiet, lively))) + FINEST**2)
    slopes = slope_of(hinge, terms, layout)[beside]
    turn = np.median(slopes)
    nearest = np.clip(slopes[layout.distances[:, beside].argmin(axis=1)] / turn, 0.5, 2)
    feet = SHARP, min(SHORT_FOOT, NARROW * turn), *ROUNDINGS[:2] * turn
    fits = [
        fit_hinge(terms, rise.values, hinge.lift, foot * nearest, weights, is_level=True) for foot in feet
    ]
    smooth = sheet_error(rise.values, weights, min(3 * hinge.size, window.sum() / RUNS_A_TERM), layout)
    errors = np.array([*(weights @ each.residuals**2 for each in fits), smooth])
    best = fits[errors[:2].argmin()]
    variance = variance_of(best.residuals, weights, window.sum() - hinge.size, layout)
    return (errors[2:].min() - errors[:2].min()) / max(variance, 1.0), best.lifted(layout, 2 * RESOLUTION)


def find_onset(runs: Runs) -> Split | None:
    """An onset that leads. It is settled if it stands."""
    best, lead = None, SUSPECT
    tried: list[Array] = []
    for rise in sorted(rises_of(runs), key=lambda each: each.doubt):
        if len(tried) < TRIED and all(np.corrcoef(rise.values, each)[0, 1] < ALIKE for each in tried):
            tried.append(rise.values)
            evidence, side = evidence_for(rise, runs.layout)
            if evidence > lead and runs.layout.smaller_volume(side) >= LEAST_VOLUME:
                weights, lead = np.eye(len(runs.trust))[rise.feature], evidence
                best = Split(runs.border(side, weights, Kind.CONTINUOUS, evidence >= EVIDENCE), side)
    return best
