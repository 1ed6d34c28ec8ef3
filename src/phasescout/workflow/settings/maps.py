"""The benchmark of maps."""

from typing import Literal

from pydantic import Field, PositiveInt, field_validator

from phasescout.base.section import Section
from phasescout.workflow.settings.search_benchmark import Budget


class GeneratedCounts(Section):
    """How many systems of each kind are generated."""

    smooth: PositiveInt = 200
    jump: PositiveInt = 30
    kink: PositiveInt = 30
    count: PositiveInt = 30


class MapsSettings(Section):
    systems: list[str] = Field(default_factory=list)
    """Those of the development systems to score. An empty list means all."""
    seeds: PositiveInt = 5
    budget: Budget = 600
    probes: Literal[128, 256, 512, 1024, 2048, 4096] = 1024
    """A Sobol sequence is even at powers of two."""
    even: bool = False
    """Whether every method is also tried on an even sample."""
    vae_epochs: PositiveInt = 1000
    generated: GeneratedCounts = Field(default_factory=GeneratedCounts)

    @field_validator("systems")
    @classmethod
    def _each_once(cls, systems: list[str]) -> list[str]:
        return sorted(set(systems))
