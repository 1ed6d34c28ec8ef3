"""The times that a file states as settings: a start, and an interval or a rate."""

import re
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from phasescout.observations.observation import Observation
from phasescout.observations.units import base_of, split_name, symbol
from phasescout.tables.numerals import readings, split_unit

INTERVAL = re.compile(r"x?increment|[xt]incr?|(sampl(e|ing)|time|frame|t)(interval|period|step)|dt|delta[xt]")
RATE = re.compile(r"(sampl(e|ing)|frame)(rate|frequency)|fs|fps")
START = re.compile(r"t?start|starttime|[xt]0|xzero|xorigin")
TIME_UNIT = re.compile(r"(horizontal|x|time)units?")


def with_stated_times(observation: Observation, settings: Mapping[str, str]) -> Observation:
    """Unless it has times of its own. A count of its samples is turned into times."""
    interval, rate, start = (_setting(settings, pattern) for pattern in (INTERVAL, RATE, START))
    counts = np.arange(len(observation.values)) if observation.times is None else observation.times
    unit = next((symbol(text) for name, text in settings.items() if TIME_UNIT.fullmatch(_key(name))), "")
    if interval and interval[0] > 0:
        step, unit = interval[0], interval[1] or unit or ("s" if _is_of_scope(settings) else "")
    elif rate and rate[0] > 0:
        step, unit = 1 / (rate[0] * base_of(rate[1])[0]), "s"
    else:
        return observation
    if observation.time_unit or np.any(counts != np.rint(counts)) or np.median(np.diff(counts)) != 1:
        return replace(observation, time_unit=observation.time_unit or _unit_of(counts, step, unit))
    offset = start[0] * (base_of(start[1])[0] / base_of(unit)[0] if start[1] else 1) if start else 0.0
    return replace(observation, times=offset + step * counts, time_unit=unit)


def is_timing(name: str) -> bool:
    return any(pattern.fullmatch(_key(name)) for pattern in (INTERVAL, RATE, START, TIME_UNIT))


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", split_name(name.partition("=")[0].rpartition("/")[2])[0]).lower()


def _setting(settings: Mapping[str, str], pattern: re.Pattern[str]) -> tuple[float, str] | None:
    """Its number and unit. One that could be read two ways, as 1,000 can, is of no use."""
    for name, text in settings.items():
        number, unit = split_unit(text)
        values = readings(number)
        if pattern.fullmatch(_key(name)) and values and ("," not in number or len(values) == 1):
            return next(iter(values.values())), symbol(unit or split_name(name)[1])
    return None


def _is_of_scope(settings: Mapping[str, str]) -> bool:
    """Instruments count in seconds. A simulation's dt has no unit."""
    return not any(_key(name) in ("dt", "timestep", "tstep", "deltat") for name in settings)


def _unit_of(times: np.ndarray, step: float, unit: str) -> str:
    """A column that steps by the stated interval is in its unit."""
    return unit if np.isclose(np.median(np.diff(times[:100])), step, rtol=0.01, atol=0) else ""
