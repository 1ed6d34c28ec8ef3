"""The score of a map: how well its phases cover the true ones, at even probes."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment
from scipy.stats import qmc

from phasescout.base.arrays import Array, stream
from phasescout.space.space import Space

PROBES = 1024
SMALLEST_SHARE = 0.01
"""A smaller phase has about ten probes or fewer, too few to measure its overlap."""


def probe_points(dimensions: int, count: int = PROBES) -> Array:
    """Sobol points in the unit cube, the same for every seed of a search."""
    return qmc.Sobol(dimensions, rng=stream(0, "probes")).random(count)


def probes(ranges: Mapping[str, Any], count: int = PROBES) -> list[dict[str, Any]]:
    """The parameters at each probe."""
    space = Space(ranges)
    return [space.decode(point) for point in probe_points(space.dimensions, count)]


def matches(true: Iterable[str | None], found: Iterable[Any]) -> pd.DataFrame:
    """A row for each true phase that counts: its `share`, the `found` phase matched to it, their `overlap`.

    A probe whose true phase is None is left out. One whose found phase is None or NA lies in no found phase.
    """
    true_codes, true_names = pd.factorize(np.array(list(true), object), sort=True)
    found_codes, found_names = pd.factorize(np.array(list(found), object))
    decided = true_codes >= 0
    in_true = true_codes[decided, None] == np.arange(len(true_names))
    in_found = found_codes[decided, None] == np.arange(len(found_names))
    counts = in_true.mean(axis=0) >= SMALLEST_SHARE
    in_true = in_true[:, counts]
    both = in_true.T.astype(float) @ in_found
    ratio = both / (in_true.sum(axis=0)[:, None] + in_found.sum(axis=0) - both)
    partner, best = np.full(len(ratio), None), np.zeros(len(ratio))
    for row, column in zip(*linear_sum_assignment(ratio, maximize=True), strict=True):
        if ratio[row, column] > 0:
            partner[row], best[row] = found_names[column], ratio[row, column]
    columns = {"share": in_true.mean(axis=0), "found": partner, "overlap": best}
    return pd.DataFrame(columns, pd.Index(true_names[counts], name="phase"))


def overlap(true: Iterable[str | None], found: Iterable[Any]) -> float:
    """The mean over the true phases of intersection over union, under the best one-to-one matching."""
    return float(matches(true, found)["overlap"].mean())
