"""All the maps found for one system, in a file."""

from collections.abc import Mapping
from itertools import product
from pathlib import Path
from typing import Any

from phasescout.base.arrays import Arrays, Progress, nested
from phasescout.benchmarks.maps.table import system
from phasescout.benchmarks.maps.trial import found_maps, search, told_map
from phasescout.benchmarks.maps.truths import TrueMap
from phasescout.store import hdf5

KIND = "found maps"


def record_maps(
    path: str | Path, name: str, true: TrueMap, settings: Mapping[str, Any], progress: Progress
) -> None:
    """The datasets are named sampling/seed/method. Only the first seed is told the truth, which is costly."""
    subject, seeds = system(name), settings["seeds"]
    trials, arrays = list(product(settings["samplings"], seeds)), Arrays()
    for done, (sampling, seed) in enumerate(trials, 1):
        atlas = search(subject, seed, settings["budget"], sampling)
        maps = found_maps(atlas, subject, true.phases, seed, settings["vae_epochs"])
        if seed == seeds[0]:
            maps["told"] = told_map(atlas, subject, len(true.phases))
        arrays |= nested(f"{sampling}/{seed}", maps)
        progress(done, len(trials))
    hdf5.write(path, KIND, arrays, settings=settings, seed=seeds[0])
