"""The searches by name. Each is imported on demand, so that an edit to scout reruns no peer."""

from collections.abc import Mapping
from pkgutil import resolve_name
from typing import Any

from phasescout.base.errors import InputError
from phasescout.features.protocol import FeatureMap
from phasescout.reducers.table import reducer
from phasescout.strategies.protocol import Strategy
from phasescout.strategies.random import RandomStrategy

HERE = "phasescout.benchmarks.search"


def search(name: str, feature_map: FeatureMap, seed: int, options: Mapping[str, Any]) -> Strategy:
    match name:
        case "scout":
            return resolve_name("phasescout.strategies.scout:ScoutStrategy")(feature_map, seed=seed)
        case "random":
            return RandomStrategy()
        case "limit":
            return resolve_name(f"{HERE}.limit:Limit")()
        case "sobol":
            return resolve_name(f"{HERE}.peers.sobol:Sobol")(seed)
        case "map_elites":
            return resolve_name(f"{HERE}.peers.pyribs:MapElites")(feature_map, **options)
        case "novelty":
            return resolve_name(f"{HERE}.peers.pyribs:NoveltySearch")(feature_map, **options)
        case "pca" | "vae":
            rest = dict(options)
            own = rest.pop("seed_runs"), rest.pop("step")
            return resolve_name(f"{HERE}.peers.paper:EmbeddedPaper")(feature_map, reducer(name, **rest), *own)
    raise InputError(
        f"There is no search called {name!r}. "
        "Choose scout, random, sobol, pca, vae, map_elites, novelty or limit."
    )
