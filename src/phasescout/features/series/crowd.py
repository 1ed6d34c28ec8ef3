"""What the channels of a series do as a crowd, whichever channel does what."""

import numpy as np
from scipy.spatial.distance import cdist

from phasescout.features.clusters import CLUSTERS, MOST_UNITS, count_clusters
from phasescout.features.measurement import (
    TINY,
    UNKNOWN,
    Measurement,
    Measurements,
    average,
    evenly,
    root_average,
    soft_ranking,
)
from phasescout.features.series.channels import ROUNDING, Channels

MOST_RANKS = 8
MOST_COMPARED = 128
"""Channels. Pairs of them are compared."""
COMPARED_TIMES = 8
"""Channels are in one cluster if they agree at so many times."""
LIKENESS = ("synchrony of channels", "locking of channels")
ORDINALS = (
    "largest",
    "2nd largest",
    "3rd largest",
    *(f"{rank}th largest" for rank in range(4, MOST_RANKS + 1)),
)


def in_common_units(channels: Channels) -> Measurements:
    """These mean most where the channels are alike, as species or neurons are."""
    unit = channels.units.max()
    weights = channels.units / unit
    late, levels = channels.late * weights[:, None], channels.level * weights
    motion = late - levels[:, None]
    sizes = np.sqrt((late**2).mean(axis=1))
    scatter = root_average((motion**2).mean(axis=0), ROUNDING)
    error = np.hypot(scatter.value / np.sqrt(motion.shape[1]), scatter.noise)
    ranked = soft_ranking(evenly(sizes, MOST_COMPARED), MOST_RANKS)
    measured = {
        "scatter of means between channels": Measurement(float(levels.std()), error),
        "scatter of amplitudes between channels": Measurement(float(motion.std(axis=1).std()), error),
        "scatter between channels": root_average(late.var(axis=0), ROUNDING),
        "motion about the channels' mean": root_average(motion.var(axis=0), ROUNDING),
        "mean of a typical channel": Measurement(float(np.sqrt(np.mean(levels**2))), error),
        "amplitude of a typical channel": scatter,
        **{
            f"size of the {word} channel": Measurement(size, error)
            for word, size in zip(ORDINALS, ranked, strict=False)
        },
    }
    return {name: each.times(unit) for name, each in measured.items()}


def clusters(channels: Channels) -> Measurements:
    """Of channels that keep the same value, as the holders of one opinion do."""
    run = evenly(channels.run * channels.units[:, None] / channels.units.max(), MOST_UNITS)
    late = evenly(run[:, 3 * run.shape[1] // 4 :].T, COMPARED_TIMES).T
    return {
        CLUSTERS: count_clusters(cdist(late, late) / np.sqrt(late.shape[1]) / (np.ptp(run) + TINY), fewest=2)
    }


def likeness(channels: Channels) -> Measurements:
    signal = evenly(channels.together, MOST_COMPARED)
    covariance = signal @ signal.T / signal.shape[1]
    sizes = np.sqrt(np.diag(covariance))
    pairs = sizes.sum() ** 2 - sizes @ sizes
    if pairs < 1e-6:
        return dict.fromkeys(LIKENESS, UNKNOWN)
    products = (signal.sum(axis=0) ** 2 - (signal**2).sum(axis=0)) / pairs
    locking = ((covariance**2).sum() - (sizes**4).sum()) / ((sizes @ sizes) ** 2 - (sizes**4).sum() + TINY)
    doubt = 0.002 / np.sqrt(pairs)
    return {
        LIKENESS[0]: average(products).blurred(doubt),
        LIKENESS[1]: Measurement(float(np.sqrt(max(locking, 0.0))), 0.02).blurred(doubt),
    }
