"""Each phase's share of the parameter space, which is not its share of a search's runs."""

from dataclasses import dataclass

import numpy as np

from phasescout.base.arrays import Array
from phasescout.phases.predict import Predictor


@dataclass(frozen=True)
class Shares:
    share: Array
    error: Array
    """About one standard error."""
    accuracy: float
    """How often a run's label is predicted from the other runs, weighted by the space it speaks for."""


def estimate_shares(predictor: Predictor, probes: Array) -> Shares:
    """Weight each run by the part of the space that it speaks for. `probes` cover the space evenly."""
    rows, hits = np.unique(predictor.nearest(probes), return_counts=True)
    volumes = hits / len(probes)
    labels = predictor.labels[rows]
    found = labels[:, None] == np.arange(predictor.label_count)
    expected = predictor.left_out(rows)
    share = volumes @ found
    variance = volumes**2 @ (found - expected) ** 2 + share * (1 - share) / len(probes)
    return Shares(share, np.sqrt(variance.clip(0)), float(volumes @ (expected.argmax(axis=1) == labels)))
