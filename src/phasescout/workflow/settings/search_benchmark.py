"""The benchmark of searches."""

from typing import Annotated, Any, Literal, get_args

from pydantic import Field, PositiveFloat, PositiveInt, field_validator

from phasescout.base.section import Section

System = Literal[
    "uniform",
    "chimera",
    "three_population",
    "swarmalators",
    "gray_scott",
    "lorenz",
    "pendulum",
    "noisy_pendulum",
    "twenty_knobs",
    "mackey_glass",
    "circle_map",
    "vicsek",
]
SET_ASIDE = ("mackey_glass", "circle_map", "vicsek")
"""Chosen before any search was measured, and kept out of the design of scout and the tuning of its peers."""
SIMULATED_LIVE = ("chimera", "three_population")
"""The other systems are looked up in a table."""
PEERS = ("random", "sobol", "vae", "pca", "map_elites", "novelty")
Step = Annotated[float, Field(gt=0, le=1)]
Budget = Annotated[int, Field(ge=20, le=100_000)]


class PeerSettings(Section):
    """The defaults, here and below, are the best ones in results/tables/search_tuning.csv."""

    seed_runs: int = Field(default=32, ge=2)
    """Random runs at the start."""
    step: Step = 0.1
    """A mutation's reach or standard deviation, as a share of each axis."""


class PcaPeer(PeerSettings):
    latent_size: PositiveInt = 8


class VaePeer(PcaPeer):
    epochs: PositiveInt = 200
    learning_rate: PositiveFloat = 0.01


class MapElitesPeer(PeerSettings):
    step: Step = 0.03
    latent_size: int = Field(default=4, ge=1, le=8)


class NoveltyPeer(PeerSettings):
    threshold: PositiveFloat = 0.2


class BehaviourBudgets(Section):
    """The paper's budgets, at which effective behaviours are counted."""

    chimera: Budget = 1600
    three_population: Budget = 4000


class SearchBenchmarkSettings(Section):
    systems: list[System] = Field(default=list(get_args(System)), min_length=1)
    seeds: PositiveInt = 5
    budgets: list[Budget] = Field(default=[200, 1000], min_length=1)
    behaviour_budgets: BehaviourBudgets = BehaviourBudgets()
    fineness: float = Field(default=1.0, gt=0, le=4)
    """Scales the number of cells along each axis of every table."""
    vae: VaePeer = VaePeer()
    pca: PcaPeer = PcaPeer()
    map_elites: MapElitesPeer = MapElitesPeer()
    novelty: NoveltyPeer = NoveltyPeer()

    @field_validator("systems")
    @classmethod
    def _each_once(cls, systems: list[System]) -> list[System]:
        return [system for system in get_args(System) if system in systems]

    @field_validator("budgets")
    @classmethod
    def _rising(cls, budgets: list[int]) -> list[int]:
        return sorted(set(budgets))

    def options(self, search: str) -> dict[str, Any]:
        """A search's own settings. Only the tuned peers have any."""
        return self.pick(search).get(search, {})
