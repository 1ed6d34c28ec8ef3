"""One search of one system, and the maps that phasescout and its peers draw from its runs."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

import phasescout
from phasescout.base.arrays import Array, Arrays, stream
from phasescout.benchmarks.maps.overlap import matches, probe_points, probes
from phasescout.benchmarks.maps.peers import clusterings, nearest_labels
from phasescout.benchmarks.maps.system import System
from phasescout.benchmarks.search.peers.sobol import Sobol
from phasescout.space.space import Space

if TYPE_CHECKING:
    from phasescout.atlas.atlas import Atlas

NO_PHASE = -1


def search(system: System, seed: int, budget: int, sampling: str = "directed") -> "Atlas":
    """`explore` with its default settings; or, if `sampling` is "even", along a Sobol sequence."""
    options: dict[str, Any] = {"strategy": Sobol(seed)} if sampling == "even" else {}
    return phasescout.explore(
        system.simulate, system.ranges, budget, observes=system.observes, seed=seed, progress=False, **options
    )


def predicted(atlas: "Atlas", system: System, count: int) -> pd.Series:
    """The atlas's phase at each of `count` probes; NA where it expects runs to fail."""
    return pd.Series(atlas.predict(probes(system.ranges, count)))


def found_maps(atlas: "Atlas", system: System, true: Sequence[str | None], seed: int, epochs: int) -> Arrays:
    """For each method, its phase at each probe."""
    library = atlas.study.library
    points = library.points[library.good]
    read = atlas.study.feature_map.read(library.features[library.good], library.feature_names)
    features = read.values[:, np.isfinite(read.noise).any(axis=0)]
    peers = clusterings(features, len(matches(true, true)), epochs, stream(seed, "peers"))
    places = probe_points(points.shape[1], len(true))
    return {
        "phasescout": predicted(atlas, system, len(true)).fillna(NO_PHASE).to_numpy(int),
        **{name: nearest_labels(points, labels, places) for name, labels in peers.items()},
    }


def told_map(atlas: "Atlas", system: System, count: int) -> Array:
    """The map of a peer that is told the true phase of each of the atlas's runs."""
    space, points = Space(system.ranges), np.unique(atlas.study.library.points, axis=0)
    labels, _ = pd.factorize(np.array([system.truth(**space.decode(point)) for point in points], object))
    return nearest_labels(points, labels, probe_points(space.dimensions, count))
