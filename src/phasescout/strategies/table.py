"""The strategies by name. Each is imported only when it is asked for."""

from collections.abc import Callable
from typing import Any

from phasescout.base.errors import InputError
from phasescout.strategies.protocol import Strategy


def _scout(feature_map: Any, seed: int) -> Strategy:
    from phasescout.strategies.scout import ScoutStrategy

    return ScoutStrategy(feature_map, seed=seed)


def _paper(feature_map: Any, seed: int) -> Strategy:
    """The paper's search and VAE, ten runs at a time so that they can run in parallel."""
    from phasescout.reducers.table import reducer
    from phasescout.strategies.paper import PaperStrategy

    return PaperStrategy(reducer("vae", latent_size=4), seed=seed, batch=10)


def _random(feature_map: Any, seed: int) -> Strategy:
    from phasescout.strategies.random import RandomStrategy

    return RandomStrategy()


STRATEGIES: dict[str, Callable[[Any, int], Strategy]] = {"scout": _scout, "paper": _paper, "random": _random}


def check_name(name: str) -> None:
    if name not in STRATEGIES:
        raise InputError(f"There is no strategy {name!r}. Choose one of {', '.join(STRATEGIES)}.")


def strategy(name: str, feature_map: Any, seed: int) -> Strategy:
    check_name(name)
    return STRATEGIES[name](feature_map, seed)
