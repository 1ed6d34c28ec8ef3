"""The `criticality` section: the Boltzmann paper's protocol, and the bodies that can replace its car."""

import re
from typing import Annotated, Any, Self

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt, field_validator, model_validator

from phasescout.base.section import Section

CAR = "mountain_car"
MOST_NEURONS = 1024
MOST_MOTORS = 62
RESERVED_NAMES = (CAR, "fig1", "fig2", "fig3", "fig4", "controls", "scaling")

Neurons = Annotated[int, Field(ge=2, le=MOST_NEURONS)]


class Training(Section):
    """Eq. 8: `rate` is μ and `decay` is λ. The first weights are uniform within ±`initial_spread`."""

    trials: NonNegativeInt = 1000
    steps: int = Field(default=5000, ge=2, le=10**6)
    rate: PositiveFloat = 0.02
    decay: float = Field(default=0.002, ge=0, lt=1)
    initial_spread: float = Field(default=0.01, ge=0)


class Sweep(Section):
    """`count` values of β, spaced logarithmically, each run for `burn_in` steps and then counted."""

    lowest: PositiveFloat = 0.1
    highest: PositiveFloat = 10.0
    count: int = Field(default=21, ge=4, le=1000)
    steps: int = Field(default=1_000_000, ge=1, le=10**8)
    burn_in: NonNegativeInt = 10_000

    @model_validator(mode="after")
    def _surrounds_working_point(self) -> Self:
        if not self.lowest < 1 < self.highest:
            raise ValueError("agents work at β = 1, so choose `lowest` below 1 and `highest` above it")
        return self


class Sensor(Section):
    """One entry of the observation, or its change over a step, cut into 2**bits equal bins of `range`."""

    observation: NonNegativeInt
    range: tuple[float, float]
    bits: int = Field(default=3, ge=1, le=16)
    change: bool = False

    @model_validator(mode="after")
    def _range_rises(self) -> Self:
        if self.range[0] >= self.range[1]:
            raise ValueError(f"`range` must be [low, high] with low below high, not {list(self.range)}")
        return self


class Motor(Section):
    """One entry of the action. `values` is indexed by how many units are on, or by their binary code."""

    units: int = Field(default=2, ge=1, le=16)
    values: tuple[float, ...]

    @model_validator(mode="after")
    def _one_value_for_each_case(self) -> Self:
        if len(self.values) not in (self.units + 1, 2**self.units):
            raise ValueError(
                f"{self.units} motor units need {self.units + 1} `values` (by how many are on) "
                f"or {2**self.units} (by their binary code), not {len(self.values)}"
            )
        return self


class Height(Section):
    """The entry of the observation that, times `scale`, stands in for the height of the paper's car."""

    observation: NonNegativeInt = 0
    scale: float = 1.0
    label: str = ""


class Embodiment(Section):
    """How a machine is wired to a Gymnasium environment. `options` go to `gymnasium.make`."""

    environment: str = Field(min_length=1)
    options: dict[str, Any] = Field(default_factory=dict)
    sensors: tuple[Sensor, ...] = Field(min_length=1)
    motors: tuple[Motor, ...] = Field(min_length=1)
    height: Height = Height()

    @property
    def sensor_units(self) -> int:
        return sum(sensor.bits for sensor in self.sensors)

    @property
    def motor_units(self) -> int:
        return sum(motor.units for motor in self.motors)

    @model_validator(mode="after")
    def _motors_fit_one_word(self) -> Self:
        if self.motor_units > MOST_MOTORS:
            raise ValueError(f"{self.motor_units} motor units are too many; use at most {MOST_MOTORS}")
        return self


class BodySettings(Embodiment):
    """A body with its protocol. What it leaves out is taken from the `criticality` section."""

    agents: PositiveInt | None = None
    neurons: Neurons | None = None
    training: Training = Training()
    sweep: Sweep = Sweep()


class Scaling(Section):
    neurons: tuple[Neurons, ...] = Field(default=(6, 12, 24, 64), min_length=1)
    agents: PositiveInt = 3
    sweep_steps: int = Field(default=200_000, ge=1, le=10**8)


class Protocol(Section):
    """All that is done with one body."""

    agents: PositiveInt = 10
    neurons: Neurons = 6
    training: Training = Training()
    sweep: Sweep = Sweep()


def example_bodies() -> dict[str, BodySettings]:
    # A fifth of the trials at five times the rate and decay: the same fixed point as the paper's rule.
    short = {
        "agents": 3,
        "training": {"trials": 200, "steps": 1500, "rate": 0.1, "decay": 0.01},
        "sweep": {"steps": 40_000, "burn_in": 1000},
    }
    acrobot = {
        "environment": "Acrobot-v1",
        "sensors": [{"observation": 4, "change": True, "range": [-5, 5], "bits": 4}],
        "motors": [{"units": 2, "values": [0, 1, 2]}],
        "height": {"observation": 0, "scale": -1, "label": "height of the first link"},
    }
    pendulum = {
        "environment": "Pendulum-v1",
        "sensors": [
            {"observation": 2, "range": [-8, 8], "bits": 2},
            {"observation": 2, "change": True, "range": [-1, 1], "bits": 2},
        ],
        "motors": [{"units": 2, "values": [-2, 0, 2]}],
        "height": {"observation": 0, "scale": 1, "label": "height of the tip"},
    }
    return {
        "acrobot": BodySettings.model_validate(acrobot | short),
        "pendulum": BodySettings.model_validate(pendulum | short),
    }


class CriticalitySettings(Protocol):
    random_agents: PositiveInt = 10_000
    scaling: Scaling = Scaling()
    bodies: dict[str, BodySettings] = Field(default_factory=example_bodies)

    def protocol(self, body: str) -> Protocol:
        """The section's protocol, with whatever the body sets for itself."""
        shared = self.pick(*Protocol.model_fields)
        if body == CAR:
            return Protocol.model_validate(shared)
        own = self.bodies[body].model_dump(include=set(shared), exclude_unset=True, exclude_none=True)
        stages = {stage: shared[stage] | own.get(stage, {}) for stage in ("training", "sweep")}
        return Protocol.model_validate(shared | own | stages)

    def wiring(self, body: str, *, watched: bool = False) -> dict[str, Any] | None:
        """What `make_body` takes. Only a sweep watches the height, so no other job reruns with it."""
        if body == CAR:
            return None
        own = self.bodies[body]
        wiring = own.pick("environment", "sensors", "motors") | {"options": own.options}
        return wiring | {"height": own.height.pick("observation", "scale")} if watched else wiring

    @field_validator("bodies")
    @classmethod
    def _names_are_free(cls, bodies: dict[str, BodySettings]) -> dict[str, BodySettings]:
        for name in bodies:
            if name in RESERVED_NAMES or not re.fullmatch(r"[A-Za-z0-9_-]+", name):
                raise ValueError(
                    f"{name!r} cannot name a body, as the name becomes a file's: use letters, digits, "
                    f"_ and -, and none of {', '.join(RESERVED_NAMES)}"
                )
        return bodies

    @model_validator(mode="after")
    def _motors_are_neurons(self) -> Self:
        for name, body in self.bodies.items():
            neurons = self.protocol(name).neurons
            if body.motor_units > neurons:
                raise ValueError(
                    f"body {name} has {body.motor_units} motor units but only {neurons} neurons; "
                    f"set its `neurons` to at least {body.motor_units}"
                )
        return self
