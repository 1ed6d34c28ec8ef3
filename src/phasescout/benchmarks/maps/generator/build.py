"""Put a system together: knobs, hidden variables, a rendering, noise and units."""

from typing import Any

import numpy as np
from numpy.random import Generator

from phasescout.base.arrays import Array, stream
from phasescout.base.errors import InputError
from phasescout.benchmarks.maps.generator.hidden import hide
from phasescout.benchmarks.maps.generator.noise import noise
from phasescout.benchmarks.maps.generator.renderings.table import renderings
from phasescout.benchmarks.maps.generator.surfaces import log_uniform
from phasescout.benchmarks.maps.system import System
from phasescout.space.space import Space

KINDS = ("smooth", "jump", "kink", "count")
OBSERVES = {"vector": 0.2, "series": 0.3, "phases": 0.125, "field": 0.125, "image": 0.125, "particles": 0.125}
KNOBS = {1: 0.15, 2: 0.45, 3: 0.25, 4: 0.15}
IDLE_KNOBS = {0: 0.7, 1: 0.2, 2: 0.1}
"""Each with its chance."""
NOISE = (0.005, 0.1)


def _pick(rng: Generator, chances: dict[Any, float]) -> Any:
    return list(chances)[rng.choice(len(chances), p=list(chances.values()))]


def _range(rng: Generator) -> tuple[Any, ...]:
    size = log_uniform(rng, 0.01, 100)
    if rng.random() < 0.2:
        return size, size * 10 ** rng.uniform(1, 3), "log"
    low = size * rng.uniform(-1, 2)
    return low, low + size


def generate(seed: int, kind: str) -> System:
    """The same seed and kind give the same system. Its `source` says what was drawn."""
    if kind not in KINDS:
        raise InputError(f"{kind!r} is not a kind of generated system. Give one of {', '.join(KINDS)}.")
    rng = stream(seed, "generator", kind)
    observes, knobs, idle = (_pick(rng, chances) for chances in (OBSERVES, KNOBS, IDLE_KNOBS))
    ranges = {name: _range(rng) for name in "abcdef"[: knobs + idle]}
    space, matter = Space(ranges), rng.permutation(knobs + idle)[:knobs]
    largest = log_uniform(rng, *NOISE) if rng.random() < 0.5 else 0.0

    hidden = hide(rng, kind, knobs, largest)
    choices = renderings(kind, observes)
    render = choices[rng.integers(len(choices))](rng)
    disturb = noise(rng, knobs, largest, timed=observes not in ("vector", "image"))
    unit, zero = _units(rng, observes, render(hidden.state(np.zeros(knobs)), rng).shape)

    def exact(**parameters: float) -> Array:
        state = hidden.state(space.encode(parameters)[matter])
        return unit * (zero + render(state, stream(seed, "initial state")))

    def noisy(rng: Generator, **parameters: float) -> Array:
        point = space.encode(parameters)[matter]
        values = render(hidden.state(point), rng)
        return unit * (zero + values + disturb(point, values.shape, rng))

    def truth(**parameters: float) -> str | None:
        phase = int(hidden.diagram.phase(space.encode(parameters)[matter]))
        # Anything else is a sliver too thin for the grid on which the diagram was checked.
        return f"phase {hidden.phases.index(phase) + 1}" if phase in hidden.phases else None

    source = (
        f"generated, {kind}, seed {seed}: {len(hidden.phases)} phase(s) over "
        f"{', '.join(sorted(space.names[knob] for knob in matter))}, "
        f"shown as {render.__qualname__.split('.')[0]}, noise {largest:.1%}"
    )
    return System(
        ranges=ranges,
        observes=observes,
        simulate=noisy if largest else exact,
        truth=truth,
        source=source,
        noisy=largest > 0,
    )


def _units(rng: Generator, observes: str, shape: tuple[int, ...]) -> tuple[Array, Array]:
    """A scale and an offset for each value of a vector or channel of a series. Angles keep theirs."""
    if observes in ("phases", "particles"):
        return np.ones(()), np.zeros(())
    each = shape[-1:] if observes == "vector" else shape[1:] if observes == "series" else ()
    return np.asarray(10 ** rng.uniform(-2, 2, each)), rng.normal(0, 3, each) * rng.integers(2)
