"""The benchmark of searches."""

from typing import Literal

from pydantic import Field, PositiveInt

from phasescout.settings.section import Section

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
"""Chosen before any search was scored, and kept out of the design of scout and the tuning of its peers."""


class YardstickSettings(Section):
    systems: list[System] = Field(list(System.__args__), min_length=1)  # type: ignore[attr-defined]
    seeds: PositiveInt = 5
    budgets: list[PositiveInt] = Field([200, 1000], min_length=1)
    behaviour_budgets: dict[System, PositiveInt] = {"chimera": 1600, "three_population": 4000}
    """The paper's budgets, at which effective behaviours are counted."""
    fineness: float = Field(1.0, gt=0, le=4)
    """Scales the number of cells along each axis of every table."""
    vae_epochs: PositiveInt = 100
