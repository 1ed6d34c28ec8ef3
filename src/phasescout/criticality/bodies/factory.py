"""From the config's wiring of a body to the body. The paper's car has no wiring: None stands for it."""

from collections.abc import Mapping
from typing import Any

from phasescout.criticality.bodies.base import Body
from phasescout.criticality.kernels import track
from phasescout.criticality.settings import Embodiment


def make_body(wiring: Mapping[str, Any] | None) -> Body:
    if wiring is None:
        from phasescout.criticality.bodies.mountain_car import MountainCar

        return MountainCar()
    from phasescout.criticality.bodies.environment import Environment

    return Environment(Embodiment.model_validate(wiring))


def sensors_and_motors(wiring: Mapping[str, Any] | None) -> tuple[int, int]:
    """The number of units of each kind, without the cost of making the body."""
    if wiring is None:
        return track.SENSORS, track.MOTORS
    embodiment = Embodiment.model_validate(wiring)
    return embodiment.sensor_units, embodiment.motor_units
