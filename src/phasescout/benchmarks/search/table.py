"""The benchmark's searches by name. Each is imported on demand, so that an edit to scout reruns no peer."""

from functools import partial
from pkgutil import resolve_name
from typing import Any

from phasescout.features.protocol import FeatureMap
from phasescout.reducers.table import reducer
from phasescout.strategies.protocol import Strategy
from phasescout.strategies.table import STRATEGIES, Builders, strategy


def _load(name: str) -> Any:
    return resolve_name(f"{__package__}.{name}")


def _paper(
    method: str, feature_map: FeatureMap, seed: int, seed_runs: int, step: float, **options: Any
) -> Strategy:
    return _load("peers.paper:EmbeddedPaper")(feature_map, reducer(method, **options), seed_runs, step)


def _pyribs(name: str, feature_map: FeatureMap, seed: int, **options: Any) -> Strategy:
    return _load(f"peers.pyribs:{name}")(feature_map, **options)


SEARCHES: Builders = {
    **STRATEGIES,
    "sobol": lambda feature_map, seed: _load("peers.sobol:Sobol")(seed),
    "pca": partial(_paper, "pca"),
    "vae": partial(_paper, "vae"),
    "map_elites": partial(_pyribs, "MapElites"),
    "novelty": partial(_pyribs, "NoveltySearch"),
    "limit": lambda feature_map, seed: _load("limit:Limit")(),
}
search = partial(strategy, among=SEARCHES)
