"""Train, sweep and run one agent from Python. With the same seed, it is agent 0 of the workflow."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from pydantic import NonNegativeFloat, NonNegativeInt, PositiveInt, ValidationError
from tqdm.auto import tqdm

from phasescout.base.arrays import stream
from phasescout.base.errors import InputError
from phasescout.base.messages import explain
from phasescout.base.section import Section
from phasescout.base.stages import AnyStage
from phasescout.criticality.analysis import Analysis, analyse
from phasescout.criticality.bodies.base import Body, Trajectory
from phasescout.criticality.bodies.disembodied import Disembodied
from phasescout.criticality.bodies.factory import make_body
from phasescout.criticality.learning import stages_of_training
from phasescout.criticality.machine import Machine
from phasescout.criticality.settings import CAR, BodySettings, CriticalitySettings, Protocol, Sweep, Training
from phasescout.criticality.sweeping import stages_of_sweep
from phasescout.store import hdf5

AnySection = TypeVar("AnySection", bound=Section)


class Seed(Section):
    seed: NonNegativeInt


class Run(Section):
    steps: PositiveInt
    beta: NonNegativeFloat
    burn_in: NonNegativeInt


@dataclass(frozen=True)
class Agent:
    machine: Machine
    body: Body
    usual_sweep: Sweep = field(default_factory=Sweep)

    def __post_init__(self) -> None:
        made_for, given = (self.machine.sensors, self.machine.motors), (self.body.sensors, self.body.motors)
        if made_for != given:
            raise InputError(
                f"The machine has {made_for[0]} sensors and {made_for[1]} motors, but the body has "
                f"{given[0]} and {given[1]}. Train a machine in this body."
            )


def train(
    body: str | Mapping[str, Any] | Body | None = CAR,
    *,
    neurons: int | None = None,
    seed: int = 0,
    **training: Any,
) -> Agent:
    """`body` is a shipped body's name, a body as the config describes it, a `Body`, or None for no body.

    Other keywords replace settings of the training: `trials`, `steps`, `rate`, `decay`, `initial_spread`.
    """
    made, protocol = _body_and_protocol(body, neurons)
    if protocol.neurons < made.motors:
        raise InputError(f"The body has {made.motors} motors, so set `neurons` to at least {made.motors}.")
    settings = _checked(Training, protocol.training.pick() | training)
    stages = stages_of_training(made, protocol.neurons, settings, _checked(Seed, {"seed": seed}).seed)
    return Agent(_last(stages, settings.trials, "trial").machine, made, protocol.sweep)


def load(path: str | Path) -> Agent:
    """The agent in one of the workflow's `weights.h5` files."""
    stored = hdf5.read(path, "weights")
    return Agent(Machine.from_arrays(stored.arrays), make_body(stored.settings["body"]))


def sweep(agent: Agent, *, seed: int = 0, **settings: Any) -> Analysis:
    """Keywords replace settings of the sweep: `lowest`, `highest`, `count`, `steps`, `burn_in`."""
    plan = _checked(Sweep, agent.usual_sweep.pick() | settings)
    stages = stages_of_sweep(agent.body, agent.machine, plan, _checked(Seed, {"seed": seed}).seed)
    return analyse(_last(stages, plan.count, "β"))


def simulate(
    agent: Agent, steps: int, *, beta: float = 1.0, burn_in: int = 1000, seed: int = 0
) -> Trajectory:
    run = _checked(Run, {"steps": steps, "beta": beta, "burn_in": burn_in})
    rng, machine = stream(_checked(Seed, {"seed": seed}).seed, "simulate"), agent.machine.scaled(run.beta)
    situation = agent.body.start(machine, rng)
    agent.body.run(machine, situation, run.burn_in, rng)
    return agent.body.run(machine, situation, run.steps, rng)


def _body_and_protocol(
    body: str | Mapping[str, Any] | Body | None, neurons: int | None
) -> tuple[Body, Protocol]:
    size = {} if neurons is None else {"neurons": neurons}
    if body is None or isinstance(body, Body):
        return body or Disembodied(), _checked(Protocol, size)
    if isinstance(body, Mapping):
        name = "yours"
        section = _checked(CriticalitySettings, {"bodies": {name: _checked(BodySettings, {**body, **size})}})
    else:
        name, section = body, _checked(CriticalitySettings, size)
        if name not in (CAR, *section.bodies):
            raise InputError(
                f"There is no body {name!r}. Choose from {', '.join([CAR, *section.bodies])}, or describe "
                "yours as a dict with `environment`, `sensors` and `motors`."
            )
    return make_body(section.wiring(name, watched=True)), section.protocol(name)


def _checked(kind: type[AnySection], values: Mapping[str, Any]) -> AnySection:
    try:
        return kind.model_validate(values)
    except ValidationError as error:
        problems = explain(error, kind.model_json_schema()).splitlines()[1:]
        raise InputError("\n".join(problem.strip(" :") for problem in problems)) from None


def _last(stages: Iterable[AnyStage], total: int, unit: str) -> AnyStage:
    with tqdm(total=total, unit=unit, delay=2, leave=False, disable=None) as bar:
        for stage in stages:
            bar.update(stage.done - bar.n)
    return stage
