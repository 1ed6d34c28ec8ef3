"""Crossovers: a feature turns over in a band that stays wide, and its fluctuations peak there.

That is how a small or noisy system rounds a transition. A steep smooth curve has no such peak.
"""

from dataclasses import replace

import numpy as np

from phasescout.base.arrays import Array
from phasescout.phases.kernels import steps as kernels
from phasescout.phases.layout import RESOLUTION
from phasescout.phases.protocol import Kind
from phasescout.phases.splits import Runs, Split
from phasescout.phases.steps import Steps

LEAST_CONTRAST = 3.0
"""Above that of a straight slope: the curve levels off on one side at least."""
WIDEST = 0.15
"""Of a knob's range, for the middle half of the turn."""
LEAST_VOLUME = 0.04
LEAST_HEIGHT = 0.25
"""Of the turn, in spans."""
NEAR_ZERO = 0.4
"""Of the turn. A ready map's order parameters start from zero; a user's may have any offset."""
PARTS = np.array([0.08, 0.22, 0.4, 0.6, 0.78, 0.92])
"""Runs are grouped by how far up the turn they are, with a plateau below the first and above the last."""
PEAK = 1.8
"""The fluctuations on the way, over those on the livelier plateau. The mere scatter of a mean of unit
vectors, which is no transition, peaks by up to 1.5."""
FAINTEST = 0.01
"""As a share of the turn's height. Smaller fluctuations count as this large on a plateau."""
CLOSE = 0.008
"""Of a knob's range. What differs between two runs this close is mostly noise."""
STEEPEST = 10.0
"""The slope of a turn that is a crossover and no step, in heights for each knob's range."""
FEWEST_RUNS = 6
ON_LEVEL, OFF_LEVEL, DEEP, BEYOND = 0.3, 1.0, 2.5, 3.0
"""Logarithms of the distance from a level over its floor. An onset's band lies between the middle two."""
CLEAR_OF_BORDERS = 2 * RESOLUTION
"""Nearer to an earlier border, fluctuations are that transition's."""
MISPLACED = 0.1
"""Of the space. Some step must draw the border to within this."""


def peak_of(fluctuations: Array, part: Array, known: Array) -> tuple[float, int]:
    """How far the fluctuations peak, and in which part. Of the parts between, only `known` runs count."""
    plateaus = [np.median(fluctuations[part == each]) for each in (0, len(PARTS))]
    between = [fluctuations[known & (part == each)] for each in range(1, len(PARTS))]
    # Less one standard error of a median, so that the largest of several is not chance.
    heights = [
        np.median(each) / (1 + 1.2 / np.sqrt(len(each))) if len(each) >= FEWEST_RUNS else 0
        for each in between
    ]
    return float(max(heights) / max(*plateaus, FAINTEST)), int(np.argmax(heights)) + 1


def slow_onset(steps: Steps, runs: Runs) -> Split | None:
    """Near a transition a run is slow to settle. Where its order parameter leaves a level over a band, the
    runs in that band are still on their way, and so know it far worse than those beyond."""
    verdicts, views = steps.verdicts, steps.views
    eligible = (
        (steps.strength >= 1)
        & (verdicts[..., kernels.WIDTH] <= WIDEST / 2)
        & steps.is_held
        & (steps.trust >= 1)
    )
    eligible &= (verdicts[..., kernels.RISE] >= DEEP) & ~np.isnan(views.level)[:, None]
    for row, column in steps.ranked(eligible):
        height = views.values[row] - np.log(views.floor[row])
        own = views.noise[row] * np.exp(height)
        if (height < ON_LEVEL).sum() < FEWEST_RUNS:
            continue
        excess = np.sqrt((own**2 - np.median(own[height < ON_LEVEL]) ** 2).clip(0)) / np.exp(height)
        band, beyond = (height > OFF_LEVEL) & (height < DEEP), height > BEYOND
        if min(band.sum(), beyond.sum()) >= FEWEST_RUNS:
            peak = np.median(excess[band]) / max(np.median(excess[beyond]), FAINTEST * 2)
            if peak >= PEAK and not steps.is_a_notch(row, column):
                split = steps.split(row, column)
                return replace(
                    split,
                    border=replace(split.border, is_settled=True),
                )
    return None


def find_band(steps: Steps, runs: Runs) -> tuple[Split | None, Split | None]:
    """A crossover that stands; or else one that a few close pairs of runs in its band would decide."""
    views, layout = steps.views, runs.layout
    eligible = (steps.contrast >= LEAST_CONTRAST) & (steps.width <= WIDEST) & (steps.trust >= 1)
    eligible &= steps.inner_volume >= LEAST_VOLUME
    feature_of, nearest = views.weights.argmax(axis=1), layout.order[:, 1]
    gaps = layout.distances[np.arange(len(nearest)), nearest]
    best, highest, suspect = None, PEAK, None
    for feature in dict.fromkeys(feature_of[row] for row, _ in steps.ranked(eligible)):
        values = runs.values[:, feature]
        low, high = np.quantile(values, [0.05, 0.95])
        is_order = not runs.noise[:, feature].any() or min(abs(low), abs(high)) < NEAR_ZERO * (high - low)
        if high - low < LEAST_HEIGHT or not is_order:
            continue
        turn = (values - low) / (high - low)
        part = np.digitize(turn, PARTS)
        # The slope alone makes some of the difference between two neighbours.
        scatter = (np.abs(turn - turn[nearest]) - STEEPEST * gaps * (gaps <= CLOSE)).clip(0)
        own = peak_of(runs.noise[:, feature] / (high - low), part, layout.edges > CLEAR_OF_BORDERS)
        peak, where = max(
            own, peak_of(scatter / 1.3, part, (gaps <= CLOSE) & (layout.edges > CLEAR_OF_BORDERS))
        )
        # An unfinished turn of a slow cycle also blurs a mean, but gives the same value at the next run.
        paired = (gaps <= CLOSE) & (np.abs(part - where) <= 1) & (part % len(PARTS) > 0)
        blur = np.median(runs.noise[paired, feature]) / (high - low) if paired.any() else 0.0
        if paired.sum() < FEWEST_RUNS or np.median(np.abs(turn - turn[nearest])[paired]) < blur / 3:
            peak = 0.0
        rows, columns = np.nonzero(eligible & (feature_of == feature)[:, None])
        wanted = turn > PARTS[where - 1 : where + 1].mean()
        sides = steps.sides[rows, columns]
        misses = (sides != wanted) @ layout.volumes
        misses = np.minimum(misses, layout.volumes.sum() - misses)
        split = steps.split(rows[misses.argmin()], columns[misses.argmin()])
        border = replace(split.border, kind=Kind.CROSSOVER, is_settled=peak >= PEAK)
        if peak >= highest and misses.min() < MISPLACED:
            best, highest = replace(split, border=border), peak
        elif (
            suspect is None
            and np.count_nonzero((gaps <= CLOSE) & (part % len(PARTS) > 0)) < 4 * FEWEST_RUNS
            and (own[0] >= PEAK or not runs.noise[:, feature].any())
        ):
            suspect = replace(split, border=border)
    best = best or slow_onset(steps, runs)
    return (best, None) if best else (None, suspect)
