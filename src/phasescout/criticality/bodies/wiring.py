"""Making a Gymnasium environment, and refusing sensors or motors that do not fit it."""

import gymnasium

from phasescout.base.errors import InputError
from phasescout.criticality.bodies.spaces import entries, limits
from phasescout.criticality.settings import Embodiment, Motor


def make_environment(wiring: Embodiment) -> gymnasium.Env:
    try:
        return gymnasium.make(wiring.environment, **({"disable_env_checker": True} | wiring.options))
    except (gymnasium.error.Error, ImportError) as error:
        raise InputError(
            f"Gymnasium cannot make the environment {wiring.environment!r}: {error} "
            "Check the id and its version; write module:id for one that a module of yours registers."
        ) from None
    except TypeError as error:
        if not wiring.options:
            raise
        raise InputError(
            f"{wiring.environment} does not take the options {wiring.options}: {error}. Correct `options`."
        ) from None


def check_fit(wiring: Embodiment, environment: gymnasium.Env) -> None:
    name, observed = wiring.environment, entries(environment.observation_space)
    asked = [("a sensor", sensor.observation) for sensor in wiring.sensors]
    for reader, entry in [*asked, ("`height`", wiring.height.observation)]:
        if entry >= observed:
            raise InputError(
                f"{name} has {observed} observations, but {reader} reads number {entry}. "
                f"Choose `observation` from 0 to {observed - 1}."
            )
    allowed = limits(environment.action_space)
    if len(allowed) != len(wiring.motors):
        raise InputError(
            f"{name} takes actions from {environment.action_space}, which needs {len(allowed)} entries "
            f"under `motors`, not {len(wiring.motors)}. Give one for each number in the action."
        )
    for number, (motor, (low, high, whole)) in enumerate(zip(wiring.motors, allowed, strict=True)):
        for value in motor.values:
            # Comparing in the limits' own precision lets 0.4 through where the limit is float32(0.4).
            if not low <= value <= high or (whole and not value.is_integer()):
                raise InputError(
                    f"{name} does not take {value:g} from motor {number}. Choose its `values` among the "
                    f"{'whole ' if whole else ''}numbers from {low:g} to {high:g}."
                )


def motor_values(motors: tuple[Motor, ...], code: int) -> list[float]:
    """The action's numbers when the motor units, first unit high, spell `code`."""
    values = []
    for motor in reversed(motors):
        code, own = divmod(code, 2**motor.units)
        values.append(motor.values[own if len(motor.values) == 2**motor.units else own.bit_count()])
    return values[::-1]
