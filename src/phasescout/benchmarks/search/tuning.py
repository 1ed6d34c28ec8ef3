"""The same small grid of settings for each peer that has any."""

from collections.abc import Mapping
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from phasescout.base.arrays import Progress
from phasescout.benchmarks.search.labelled_system import LabelledSystem
from phasescout.benchmarks.search.measures import effective_number, running_coverage
from phasescout.benchmarks.search.table import search
from phasescout.benchmarks.search.trial import run_trial

SEEDS = (200, 201)
SHARED: dict[str, tuple[Any, ...]] = {"seed_runs": (32, 96), "step": (0.01, 0.03, 0.1)}
OWN: dict[str, dict[str, tuple[Any, ...]]] = {
    "pca": {"latent_size": (4, 8)},
    "map_elites": {"latent_size": (2, 4)},
    "novelty": {"threshold": (0.2, 0.6)},
}
"""The VAE is too slow to tune, and takes the settings of PCA."""


def tune(tables: Mapping[str, str | Path], budget: int, progress: Progress) -> pd.DataFrame:
    """Each peer's settings, best first by effective phases over delay, both geometric means."""
    rows = []
    for done, (system, table) in enumerate(tables.items()):
        labelled = LabelledSystem(system, table)
        for peer, own in OWN.items():
            grid = SHARED | own
            for values, seed in product(product(*grid.values()), SEEDS):
                options = dict(zip(grid, values, strict=True))
                phases = run_trial(
                    labelled, search(peer, labelled.feature_map, seed, **options), seed, budget
                ).phases
                # The missing sightings summed over the runs: like the runs to see all, but never infinite.
                delay = (1 - running_coverage(phases, labelled.present)).sum()
                words = ", ".join(f"{key}: {value}" for key, value in options.items())
                rows.append((peer, words, np.log(effective_number(phases)), np.log(delay)))
        progress(done + 1, len(tables))
    logs = pd.DataFrame(rows, columns=["peer", "settings", "effective_phases", "delay"])
    means = logs.groupby(["peer", "settings"]).mean().map(np.exp).reset_index()
    means["merit"] = means["effective_phases"] / means["delay"]
    return means.sort_values(["peer", "merit"], ascending=[True, False])
