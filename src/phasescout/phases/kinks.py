"""Kinks: a feature is continuous, but its slope jumps, as at an onset or where a gap closes and opens again.

Such a feature is the larger of two smooth sheets, or the smaller, and the border is where they cross.
It stands if a sharp hinge fits the runs better than any rounded one, or one sheet.
"""

from collections.abc import Iterator

import numpy as np

from phasescout.base.arrays import Array
from phasescout.phases.creases import along_the_crease
from phasescout.phases.hinges import (
    EVIDENCE,
    LEAST_MISFIT,
    ROUNDINGS,
    RUNS_A_TERM,
    SHARP,
    SUSPECT,
    Hinge,
    cheapest,
    fit_hinge,
    grown_hinge,
    misfit,
    plain_hinge,
    sheet_error,
    slope_of,
    variance_of,
    window_of,
)
from phasescout.phases.kernels.neighbours import crossings
from phasescout.phases.layout import RESOLUTION
from phasescout.phases.notches import is_a_notch
from phasescout.phases.polynomials import count_terms, fit, highest_degree, terms_at
from phasescout.phases.protocol import Kind
from phasescout.phases.splits import Runs, Split

MOST_TERMS = 84
"""Of each sheet: the sixth degree in three knobs."""
STIFFER = 0.6
"""The sheet that picks the features has this share of the terms, so that it cannot bend round a kink."""
TRIED = 3
ALIKE = 0.9
"""Two misfits that correlate so well have one cause."""
LEAST_VOLUME = 0.03
NEAR_ZERO = 0.25
"""Before an onset, a feature stays below this share of its usual size after it."""
TOUCHING = 0.05
"""Of its largest value. A feature that falls lower may be a size, and reach zero."""
FLANK = 8 * RESOLUTION
"""A corner is a peak if it lies above most runs within this distance, on either side."""
LEAST_TURN = 0.4
"""In spans for each knob's range: the least jump in the slope."""
ESTIMATED = 3.0
"""A ready map's ratios and sums bend sharply by themselves. Away from zero they need this many times more."""


def misfitting(runs: Runs, terms: Array) -> Iterator[int]:
    """The features that one sheet follows worst for their noise, but only one of those that miss it alike."""
    known = np.flatnonzero(runs.is_reliable)
    left = runs.values[:, known] - terms @ fit(terms, runs.values[:, known])
    misfits, noise = misfit(left, runs.layout), np.median(runs.noise[:, known], axis=0)
    merits = misfits / (noise**2 + LEAST_MISFIT**2) * (misfits > np.maximum(LEAST_MISFIT, noise / 2) ** 2)
    shapes = left / (np.linalg.norm(left, axis=0) + 1e-300)
    for _ in range(TRIED):
        if merits.any():
            yield int(known[worst := merits.argmax()])
            merits[np.abs(shapes[:, worst] @ shapes) > ALIKE] = 0


def hinges_of(feature: Array, terms: Array, runs: Runs) -> Iterator[tuple[Hinge, Array]]:
    """Each with the values that it fits: the feature as it is for a valley, and upside down for a ridge."""
    both = [sign * (feature - feature.mean()) for sign in (1, -1)]
    plain = [plain_hinge(terms, values, runs.layout) for values in both]
    is_followed = min(misfit(each.residuals, runs.layout) for each in plain) <= LEAST_MISFIT**2
    for hinge, values in zip(plain, both, strict=True):
        grown = hinge if is_followed else grown_hinge(terms, values, runs.layout)
        yield cheapest(hinge, grown), values


def is_wide(side: Array, runs: Runs) -> bool:
    return runs.layout.smaller_volume(side) >= LEAST_VOLUME


def evidence_for(
    hinge: Hinge, terms: Array, values: Array, noise: Array, runs: Runs, gain: Array | float = 1.0
) -> tuple[float, Array]:
    """The lead in χ² of a sharp hinge near this one, and the runs on its lifted side.

    `gain` is the factor by which each value's noise has been magnified.
    """
    layout, terms = runs.layout, terms[:, : hinge.size]
    side = hinge.lifted(layout)
    if not is_wide(side, runs):
        return 0.0, side
    slope, across = slope_of(hinge, terms, layout), layout.across(side)
    inland = layout.inland(across)
    depth = np.clip(np.abs(hinge.lift) / slope, inland, across)
    beside = depth < 2 * RESOLUTION
    if beside.sum() < 6 or (turn := np.median(slope[beside])) < LEAST_TURN:
        return 0.0, side
    window = window_of(depth)
    weights = window / gain**2
    # Where the hidden sheet grazes the other, rounding would raise the fit, and so count against itself.
    sunk = ~side * (hinge.lift + inland * turn).clip(0)
    sharp, *rounded = (
        fit_hinge(terms, values, hinge.lift, width * np.maximum(slope, turn / 2), weights, sunk)
        for width in (SHARP, *ROUNDINGS)
    )
    own, *others = (weights @ each.residuals**2 for each in (sharp, *rounded))
    others.append(sheet_error(values, weights, 3 * hinge.size, layout))
    freedom = window.sum() - 2 * hinge.size
    variance = variance_of(sharp.residuals, weights, freedom, layout) + LEAST_MISFIT**2 / 4
    # An estimate can bend by as much as its stated noise with no change in the system.
    return (min(others) - own) / max(variance, np.median(noise[beside]) ** 2), side


def is_an_onset(values: Array, side: Array) -> bool:
    return bool(np.quantile(np.abs(values[~side]), 0.8) < NEAR_ZERO * np.median(values[side]))


def judged_hinges(feature: int, terms: Array, runs: Runs) -> Iterator[tuple[float, Hinge, Array]]:
    """The evidence for each hinge of a feature that may mean something, and the values that it fits."""
    own, noise = runs.values[:, feature], runs.noise[:, feature]
    for hinge, values in hinges_of(own, terms, runs):
        evidence, side = evidence_for(hinge, terms, values, noise, runs)
        if evidence <= SUSPECT or (noise.any() and may_be_a_fold(own, side, runs)):
            continue
        yield evidence / (ESTIMATED if noise.any() and not is_an_onset(own, side) else 1), hinge, values
        if evidence < EVIDENCE and is_an_onset(rise := values - np.median(values[~side]), side):
            # Many an order parameter rises as a root, which no sheet follows. Its square has a plain kink.
            top = np.abs(rise).max()
            squares, gain = rise**2 / top, 2 * np.hypot(rise / top, NEAR_ZERO)
            hinge = plain_hinge(terms, squares, runs.layout)
            yield evidence_for(hinge, terms, squares, noise, runs, gain)[0], hinge, squares


def may_be_a_fold(values: Array, side: Array, runs: Runs) -> bool:
    """A size has a corner where its quantity passes through zero, and is not held there as at an onset.

    A ratio has a peak where its denominator does.
    """
    at_the_corner = np.median(values[crossings(side, runs.layout.neighbours)].min(axis=1))
    is_low = 0 <= values.min() < TOUCHING * values.max() and at_the_corner < NEAR_ZERO * values.max()
    across = runs.layout.across(side)
    flanks = [np.median(values[each & (across <= max(FLANK, across[each].min()))]) for each in (side, ~side)]
    is_peak = at_the_corner - max(flanks) > TOUCHING * np.ptp(values)
    return bool(is_peak or (is_low and not is_an_onset(values, side)))


def find_kink(runs: Runs) -> Split | None:
    """A kink that leads. It is settled if it stands.

    A ready map, whose features come with their noise, takes sizes and roots. The folds of those do not count.
    """
    count, knobs = runs.layout.places.shape
    most = min(MOST_TERMS, count / RUNS_A_TERM)
    if not (stiff := highest_degree(knobs, STIFFER * most)):
        return None
    terms, best, lead = terms_at(runs.layout.places, highest_degree(knobs, most)), None, SUSPECT
    for feature in misfitting(runs, terms[:, : count_terms(knobs, stiff)]):
        for evidence, hinge, values in judged_hinges(feature, terms, runs):
            if evidence <= lead:
                continue
            side = hinge.creased(runs.layout)
            if is_wide(side, runs) and not is_a_notch(side, values, runs.layout):
                best, lead = (feature, side, values), evidence
    if best is None:
        return None
    feature, side, values = best
    if lead >= EVIDENCE and is_wide(finer := along_the_crease(side, values, runs.layout), runs):
        side = finer
    return Split(runs.border(side, np.eye(len(runs.trust))[feature], Kind.CONTINUOUS, lead >= EVIDENCE), side)
