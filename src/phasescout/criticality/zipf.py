"""Zipf's law: at criticality, a state's probability falls as one over its rank."""

import numpy as np

from phasescout.base.arrays import Array
from phasescout.criticality.visits import Visits, require_countable

LAST_FITTED_RANK = 1000
FEWEST_VISITS = 5
"""Rarer states stay out of the fit: their counts flatten into a staircase."""
FEWEST_RANKS = 4


def ranked_probabilities(visits: Visits) -> Array:
    require_countable(visits.unseen)
    return np.sort(visits.probabilities)[::-1]


def spaced_ranks(last: int, count: int) -> Array:
    """Evenly in the logarithm, so that each decade weighs about the same."""
    return np.unique(np.geomspace(1, last, count).round().astype(int))


def zipf_slope(visits: Visits) -> float:
    """Of log probability against log rank; NaN if the sample has too few states for a line."""
    probabilities = ranked_probabilities(visits)
    last = min(LAST_FITTED_RANK, int(np.count_nonzero(visits.counts >= FEWEST_VISITS)))
    if last < FEWEST_RANKS:
        return np.nan
    ranks = spaced_ranks(last, 60)
    return float(np.polyfit(np.log(ranks), np.log(probabilities[ranks - 1]), 1)[0])
