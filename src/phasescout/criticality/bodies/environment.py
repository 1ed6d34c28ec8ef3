"""Any Gymnasium environment as a body."""

import weakref
from copy import deepcopy
from functools import lru_cache, partial
from typing import Any

import numpy as np
from numpy.random import Generator

from phasescout.base.arrays import Arrays
from phasescout.base.errors import InputError
from phasescout.criticality.bodies.base import Body, Trajectory, blank_states, network
from phasescout.criticality.bodies.spaces import assembled, entries, flattened
from phasescout.criticality.bodies.wiring import check_fit, make_environment, motor_values
from phasescout.criticality.kernels.noise import new_key
from phasescout.criticality.kernels.relay import NOT_FINITE, SENSOR, moves
from phasescout.criticality.machine import Machine
from phasescout.criticality.settings import Embodiment


class Environment(Body):
    """An episode that ends is reset. Its last observation is sensed; the jump to the next episode is not."""

    def __init__(self, wiring: Embodiment) -> None:
        self.wiring = wiring
        self.environment = make_environment(wiring)
        weakref.finalize(self, self.environment.close)
        check_fit(wiring, self.environment)
        self.sensors, self.motors = wiring.sensor_units, wiring.motor_units
        self._space = self.environment.observation_space
        self._observation = np.zeros(entries(self._space))
        self._sensors = np.array(
            [
                (each.observation, np.mean(each.range), np.ptp(each.range) / 2, each.bits, each.change, 0)
                for each in wiring.sensors
            ],
            dtype=SENSOR,
        )
        self._action = lru_cache(2**16)(partial(_action_maker, wiring, self.environment.action_space))

    def start(self, machine: Machine, rng: Generator) -> Arrays:
        self.rejoin(rng)
        return super().start(machine, rng)

    def rejoin(self, rng: Generator) -> None:
        self._reset(seed=int(rng.integers(2**31)))

    def run(self, machine: Machine, situation: Arrays, steps: int, rng: Generator) -> Trajectory:
        states, watched = blank_states(situation, steps), np.empty(steps)
        observation, action, step = self._observation, self._action, self.environment.step
        J, fields, words, order = network(machine, situation)
        wires = (self.motors, self._sensors, observation, self.wiring.height.observation, watched)
        codes = moves(J, fields, words, order, new_key(rng), states, *wires)
        is_flat = self._space.shape in ((), observation.shape)
        code = next(codes)
        for _ in range(steps):
            seen, _, terminated, truncated, _ = step(action(code)())
            observation[...] = seen if is_flat else flattened(self._space, seen)
            code = next(codes)
            if code == NOT_FINITE:
                raise self._not_finite()
            if terminated or truncated:
                self._reset()
        return Trajectory(states, machine.units, {"height": self.wiring.height.scale * watched})

    def _reset(self, seed: int | None = None) -> None:
        self._observation[:] = flattened(self._space, self.environment.reset(seed=seed)[0])
        self._sensors["last"] = self._observation[self._sensors["entry"]]
        if not np.isfinite(self._sensors["last"]).all():
            raise self._not_finite()

    def _not_finite(self) -> InputError:
        entry = np.flatnonzero(~np.isfinite(self._observation))
        return InputError(
            f"{self.wiring.environment} gave NaN or infinity in observations {entry.tolist()}. "
            "Sense other observations, or make the environment end its episode before it diverges."
        )


def _action_maker(wiring: Embodiment, space: Any, code: int) -> Any:
    """A function that hands out copies of an action, since an environment may change the one it gets."""
    action = assembled(space, motor_values(wiring.motors, code))
    if isinstance(action, int):
        return lambda: action
    return action.copy if isinstance(action, np.ndarray) else partial(deepcopy, action)
