"""From the config's description of a body to the body."""

from collections.abc import Mapping
from typing import Any

from phasescout.criticality.bodies.base import Body
from phasescout.criticality.bodies.mountain_car import MountainCar
from phasescout.settings.criticality import Embodiment


def make_body(wiring: Mapping[str, Any] | None) -> Body:
    """The paper's car needs no wiring, and no import of Gymnasium."""
    if wiring is None:
        return MountainCar()
    from phasescout.criticality.bodies.environment import Environment

    return Environment(Embodiment.model_validate(wiring))
