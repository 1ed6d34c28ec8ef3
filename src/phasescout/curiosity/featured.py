"""The one search of a model that the figures show, as tables. There clusters count from 1, and noise is 0."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from pandas import DataFrame, concat

from phasescout.base.arrays import Array
from phasescout.curiosity.behaviours import Trace
from phasescout.curiosity.clusterings_file import Clustering, read_clusterings
from phasescout.curiosity.library_file import Search, read_search
from phasescout.curiosity.metrics.latent_shape import leading_dimensions
from phasescout.curiosity.named_behaviours import NAMED


@dataclass(frozen=True)
class Featured:
    replicate: int
    search: Search
    clustering: Clustering

    @property
    def experiment(self) -> dict[str, Any]:
        return self.search.settings["experiment"]

    def runs(self) -> DataFrame:
        """A row for each run: its parameters and its cluster."""
        run = np.arange(len(self.search.parameters))
        return DataFrame(
            {
                "replicate": self.replicate,
                "run": run,
                **dict(zip(self.search.names, self.search.parameters.T, strict=True)),
                "cluster": self.clustering.labels + 1,
                "representative": np.isin(run, self.clustering.representatives),
            }
        )

    def latent_runs(self, latent: Array | None = None) -> DataFrame:
        """`runs` with two latent coordinates: the last reducer's, or `latent` for the first runs."""
        last = self.search.latent
        assert last is not None
        latent = last if latent is None else latent
        shown = sorted(leading_dimensions(last))
        runs = self.runs().head(len(latent)).assign(**{f"z{k + 1}": latent[:, k] for k in shown})
        # Many runs have the very same image. Their latent points can still differ in the last digit.
        _, image, copies = np.unique(
            self.search.features[: len(latent)], axis=0, return_inverse=True, return_counts=True
        )
        return runs.assign(copies=copies[image.ravel()])

    def start_and_end(self, first_latent: Array) -> DataFrame:
        start, end = self.latent_runs(first_latent), self.latent_runs()
        return concat([start.assign(stage="start"), end.assign(stage="end")], ignore_index=True)

    def traces(self) -> DataFrame:
        """The coherence of each cluster's representative against time, with the parameters that give it."""
        clustering, runs = self.clustering, self.runs().drop(columns="representative")
        tables = [
            DataFrame(runs.iloc[[run]].to_dict("records")[0] | {"behaviour": name} | _columns(clustering, k))
            for k, (run, name) in enumerate(
                zip(clustering.representatives, clustering.behaviours, strict=True)
            )
        ]
        return concat(tables, ignore_index=True) if tables else runs.head(0)


def featured_replicate(system: str, replicates: Sequence[Clustering]) -> int:
    """The first of those whose representatives show the most of the kinds that the paper names."""
    kinds = [results for _, results, *_ in NAMED[system]]
    return int(
        np.argmax([sum(not kind.isdisjoint(each.behaviours) for kind in kinds) for each in replicates])
    )


def read_featured(
    system: str, libraries: Sequence[str], ward: str, clustered_by: str | None = None
) -> Featured:
    """Ward's clusters choose the replicate, also where it is shown as `clustered_by` another algorithm."""
    replicate = featured_replicate(system, read_clusterings(ward))
    return Featured(
        replicate, read_search(libraries[replicate]), read_clusterings(clustered_by or ward)[replicate]
    )


def _columns(clustering: Clustering, cluster: int) -> dict[str, Array]:
    trace = Trace(clustering.times, clustering.mean_fields[cluster])
    columns = {"time": trace.times, "overall": trace.overall}
    if trace.mean_fields.shape[1] > 1:
        angles = np.angle(trace.mean_fields * trace.mean_fields[:, :1].conj())
        columns |= {f"population_{k + 1}": coherence for k, coherence in enumerate(trace.coherence.T)}
        columns |= {f"angle_{k + 1}": angle for k, angle in enumerate(angles.T)}
    return columns
