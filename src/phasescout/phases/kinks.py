"""Kinks under noise: a feature is held at a level, and then rises at once.

Noise hides the first decades of the rise, so that no view shows a step. But against the distance from the
border, many runs together can still tell a corner from the tail of a smooth curve.
"""

from dataclasses import dataclass
from itertools import combinations_with_replacement

import numpy as np
from scipy.special import expit, ndtr

from phasescout.base.arrays import Array
from phasescout.phases.protocol import Kind
from phasescout.phases.splits import Runs, Split
from phasescout.phases.views import FLOOR, Views

FEWEST_RUNS = 60
LEAST_VOLUME = 0.05
"""Both at the level and well away from it."""
LEAST_RISE = 6.0
"""In units of the noise."""
FOOT = 0.6
"""Only this share of the rise is fitted, for how it levels off later says nothing of its start."""
REACH = 0.25
"""Of a knob's range, on either side of the border."""
EVIDENCE = 20.0
"""The lead in χ² of the best corner over the best smooth curve: odds of 400 to 1."""
SUSPECT = 1.0
TRIED = 3
MOST_TERMS = 21
EXPONENTS = (0.35, 0.5, 0.7, 1.0, 1.4)


@dataclass(frozen=True)
class Polynomials:
    powers: Array
    """(terms, knobs)."""

    @classmethod
    def of(cls, knobs: int, runs: int) -> "Polynomials":
        """Of the highest degree, up to four, that the runs can fix."""
        for degree in (4, 3, 2, 1) if knobs > 1 else (1,):
            terms = list(combinations_with_replacement(range(knobs + 1), degree))
            if len(terms) <= min(MOST_TERMS, runs / 15):
                break
        return cls(np.array([np.bincount(term, minlength=knobs + 1)[:knobs] for term in terms]))

    def at(self, places: Array) -> Array:
        ladder = places[:, :, None] ** np.arange(self.powers.max() + 1)
        return ladder[:, np.arange(places.shape[1]), self.powers].prod(axis=2)

    def gradient(self, places: Array, coefficients: Array) -> Array:
        lowered = (Polynomials((self.powers - unit).clip(0)) for unit in np.eye(places.shape[1], dtype=int))
        return np.column_stack(
            [each.at(places) @ (coefficients * self.powers[:, knob]) for knob, each in enumerate(lowered)]
        )


def depths(places: Array, rise: Array) -> Array:
    """Each run's signed distance from a smooth contour low on the rise, which goes from 0 to about 1."""
    places = places - places.mean(axis=0)
    polynomials = Polynomials.of(places.shape[1], len(places))
    terms, wanted = polynomials.at(places), np.minimum(rise / FOOT, 1.0)
    coefficients, ridge = np.zeros(terms.shape[1]), 1e-6 * np.eye(terms.shape[1])
    for _ in range(10):
        fitted = expit(terms @ coefficients)
        curvature = (terms.T * (fitted * (1 - fitted) + 1e-3)) @ terms + ridge
        coefficients += np.linalg.solve(curvature, terms.T @ (wanted.clip(0) - fitted) - ridge @ coefficients)
    coefficients[~polynomials.powers.any(axis=1)] += 0.4
    moved = places
    for _ in range(4):
        slope = polynomials.gradient(moved, coefficients)
        size = np.linalg.norm(slope, axis=1) + 1e-9
        moved = (
            moved
            - slope * (np.clip(polynomials.at(moved) @ coefficients / size, -0.15, 0.15) / size)[:, None]
        )
    return np.sign(terms @ coefficients) * np.linalg.norm(moved - places, axis=1)


def best_fit(curves: Array, values: Array) -> tuple[float, int]:
    """The least sum of squares of a constant plus a multiple of one of the curves, and that curve's row."""
    curves, values = curves - curves.mean(axis=1, keepdims=True), values - values.mean()
    left = values @ values - (curves @ values).clip(0) ** 2 / ((curves**2).sum(axis=1) + 1e-30)
    return float(left.min()), int(left.argmin())


def corner_against_tail(depth: Array, rise: Array) -> tuple[float, float, float]:
    """The lead in χ² of a corner, its depth, and the scatter about it."""
    feet = np.linspace(-REACH, 0, 41)[6:]
    beyond = (depth - feet[:, None]).clip(0)
    corner, row = best_fit(np.concatenate([beyond**exponent for exponent in EXPONENTS]), rise)
    widths, centres = np.geomspace(0.015, 0.2, 12), np.linspace(-0.5, 3, 12)
    scaled = (depth / widths[:, None, None] - centres[:, None]).reshape(-1, len(depth)).astype(np.float32)
    smooth = min(best_fit(curves, rise)[0] for curves in (expit(scaled), ndtr(scaled / 1.7)))
    variance = corner / len(rise) + 1e-12
    return (smooth - corner) / variance, feet[row % len(feet)], np.sqrt(variance)


def candidates(views: Views, runs: Runs) -> list[tuple[int, Array, Array, float]]:
    """Each a view's row, the runs that matter, their rise from 0 to about 1, and its noise."""
    found, volumes, near = [], runs.layout.volumes, runs.layout.order[:, 1:4]
    for row in np.flatnonzero(~np.isnan(views.level) & (views.weights @ runs.trust >= 1)):
        offsets = runs.values @ views.weights[row] - views.level[row]
        noise, is_held = views.floor[row] / FLOOR, np.abs(offsets) < views.floor[row]
        deep = volumes[is_held & is_held[near].all(axis=1)].sum()
        for sign in (1, -1) if deep >= LEAST_VOLUME else ():
            away = sign * offsets > LEAST_RISE * noise
            if volumes[away & away[near].any(axis=1)].sum() >= LEAST_VOLUME:
                height, kept = np.quantile(sign * offsets[away], 0.7), sign * offsets > -views.floor[row]
                merit = deep * volumes[away].sum() * np.log(height / noise)
                found.append((merit, row, kept, sign * offsets / height, noise / height))
    return [each[1:] for each in sorted(found, key=lambda each: -each[0])]


def find_kink(views: Views, runs: Runs) -> tuple[Split | None, Split | None]:
    """A kink that stands; or else one that leads, but by too little."""
    if len(runs.rows) < FEWEST_RUNS:
        return None, None
    best, lead, seen = None, SUSPECT, []
    for row, kept, rise, noise in candidates(views, runs):
        if len(seen) == TRIED or any(np.mean((rise > 0.3) == other) > 0.97 for other in seen):
            continue
        seen.append(rise > 0.3)
        depth = np.full(len(rise), -np.inf)
        depth[kept] = depths(runs.layout.places[kept], rise[kept])
        top = np.quantile(depth[rise < FOOT][np.isfinite(depth[rise < FOOT])], 0.95)
        used = (depth > -1.5 * REACH) & (depth < min(top, REACH))
        if used.sum() < FEWEST_RUNS / 2:
            continue
        evidence, foot, scatter = corner_against_tail(depth[used], rise[used])
        side, level = depth > foot, used & (depth < foot)
        # The level must be a phase of some depth, and no more uneven than its noise.
        if (level & (depth < foot - 0.06)).sum() < 10 or rise[level].std() > 2.5 * noise or side.sum() < 10:
            continue
        if evidence > lead:
            border = runs.border(
                side,
                views.weights[row],
                Kind.CONTINUOUS,
                evidence >= EVIDENCE,
                (evidence, foot, scatter, noise),
            )
            best, lead = Split(border, side), evidence
    return (best, None) if lead >= EVIDENCE else (None, best)
