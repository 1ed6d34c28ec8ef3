"""Cluster a search's latent space, and name the behaviour of each cluster's representative."""

from pkgutil import resolve_name

import numpy as np

from phasescout.curiosity.behaviours import Trace, classify, trace_of, watch_times
from phasescout.curiosity.clusterings_file import Clustering
from phasescout.curiosity.library_file import Search
from phasescout.curiosity.replay import replay, searched_model
from phasescout.phases.representatives import representatives

ALGORITHMS = {
    "ward": "phasescout.curiosity.ward:ward",
    "hdbscan": "phasescout.curiosity.density:density_clusters",
}
"""Imported on demand: hdbscan brings scikit-learn with it."""


def watch(search: Search, run: int) -> Trace:
    """Simulate a stored run again, over the times at which the behaviour tests look."""
    times = watch_times(search.sample_times[-1])
    return trace_of(times, replay(search, run, times), searched_model(search).populations)


def cluster_search(search: Search, algorithm: str, size: int) -> Clustering:
    """`size` is the number of clusters for "ward", and the smallest cluster for "hdbscan".

    Clusters are numbered from least to most coherent, so that a colour means much the same everywhere.
    """
    assert search.latent is not None
    labels = resolve_name(ALGORITHMS[algorithm])(search.latent, size)
    chosen = representatives(search.latent, labels)
    traces = [watch(search, run) for run in chosen]
    order = np.argsort([trace.overall.mean().round(6) for trace in traces], kind="stable")
    # The appended entry is the one that noise, labelled -1, looks up.
    renumbered = np.append(np.argsort(order), -1)
    return Clustering(
        labels=renumbered[labels],
        representatives=chosen[order],
        behaviours=np.array([classify(traces[k]).value for k in order], dtype=str),
        times=watch_times(search.sample_times[-1]),
        mean_fields=np.array([traces[k].mean_fields for k in order]),
    )
