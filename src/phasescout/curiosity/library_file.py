"""library.h5: one search of one of the paper's models, a row for each run."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from phasescout.base.arrays import Array, Arrays, subgroup
from phasescout.store import hdf5

KIND = "search library"


@dataclass(frozen=True)
class Search:
    parameters: Array
    names: list[str]
    points: Array
    """The parameters as points of the unit cube."""
    features: Array
    latent: Array | None
    round: Array
    initial_phases: Array
    frequencies: Array
    sample_times: Array
    state: Arrays
    """The strategy's, which holds the last reducer."""
    settings: dict[str, Any]
    """`experiment`, `method`, and the counts of runs."""
    seed: int


def write_search(
    path: str | Path, arrays: Arrays, names: Sequence[str], settings: Mapping[str, Any], seed: int
) -> None:
    hdf5.write(path, KIND, arrays, settings=settings, seed=seed, names={"parameters": names})


def read_search(path: str | Path) -> Search:
    stored = hdf5.read(path, KIND)
    plain = ("parameters", "points", "features", "round", "initial_phases", "frequencies", "sample_times")
    return Search(
        **{name: stored[name] for name in plain},
        names=stored.names["parameters"],
        latent=stored.arrays.get("latent"),
        state=subgroup(stored.arrays, "state"),
        settings=stored.settings,
        seed=stored.seed,
    )
