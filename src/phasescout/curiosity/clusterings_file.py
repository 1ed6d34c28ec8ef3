"""The clusters of every replicate of one model's search."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from phasescout.base.arrays import Array, Arrays, nested, subgroup
from phasescout.store import hdf5

KIND = "clusterings"


@dataclass(frozen=True)
class Clustering:
    labels: Array
    """(runs,), from 0 in order of the representatives' mean coherence; -1 is noise."""
    representatives: Array
    """(clusters,): the run that stands for each."""
    behaviours: Array
    """(clusters,): the name that the behaviour tests give each representative."""
    times: Array
    mean_fields: Array
    """(clusters, times, populations): the representatives' trajectories."""


def write_clusterings(
    path: str | Path, replicates: Sequence[Clustering], settings: Mapping[str, Any], seed: int
) -> None:
    arrays: Arrays = {}
    for replicate, clustering in enumerate(replicates):
        arrays |= nested(str(replicate), asdict(clustering))
    hdf5.write(path, KIND, arrays, settings={**settings, "replicates": len(replicates)}, seed=seed)


def read_clusterings(path: str | Path) -> list[Clustering]:
    stored = hdf5.read(path, KIND)
    return [Clustering(**subgroup(stored.arrays, str(k))) for k in range(stored.settings["replicates"])]
