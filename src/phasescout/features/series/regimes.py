"""Name each run's regime from its measured rhythm, with the whole study as context."""

from dataclasses import dataclass

import numpy as np

from phasescout.base.arrays import Array, Arrays
from phasescout.features.scaling import spread

LONG_PERIOD = 5
"""Periods from this one up form one regime: a cascade has no last member."""


@dataclass(frozen=True)
class Channels:
    """The features in the user's units, each (runs, channels)."""

    level: Array
    amplitude: Array
    rate: Array
    half_range: Array

    @classmethod
    def of(cls, features: Array) -> "Channels":
        return cls(*(features[:, part::4] for part in range(4)))

    def scales(self) -> Array:
        """How far each channel ranges over the study, between runs or within one."""
        between = spread(self.level)
        return np.maximum(
            np.where(np.isinf(between), 0.0, between), 2 * np.quantile(self.amplitude, 0.9, axis=0)
        )


def on_a_torus(run: Arrays, aperiodic: Array) -> Array:
    """Whether motion without a period is quasi-periodic: its spectrum is lines, or its neighbours stay near.

    Noise or a short run can leave that in doubt. Such runs count as chaotic unless the study has clear tori.
    """
    returns = run["irregularity"] < 0.15
    clear = returns & (run["most broadband share"] < np.maximum(1e-5, 0.005 * run["irregularity"]))
    # A map that repeats, but not after a whole number of steps, turns on a circle.
    circle = (run["turns per period"] > 0) & (run["irregularity"] < 1e-3)
    possible = returns & ((run["least broadband share"] < 2e-4) | (run["divergence of neighbours"] < 0.12))
    together = (run["irregularity"] < 0.02) & (run["divergence of neighbours"] < 0.05)
    chaotic = aperiodic & ~possible
    common = (aperiodic & (clear | together | circle)).sum() >= 0.15 * chaotic.sum()
    return possible | clear | circle if common else clear & together


def turns_per_period(run: Arrays, moving: Array) -> Array:
    """Where most periods are multiples of one, as under a fixed drive, count in units of that one."""
    turns, period = run["turns per period"], run["period in samples"]
    cycles = moving & (turns > 0)
    if cycles.sum() < 4:
        return turns
    base = np.sort(period[cycles])[min(3, cycles.sum() // 8)]
    multiple = np.round(period / base)
    locked = (turns > 0) & (np.abs(period / base - multiple) < 0.004 * multiple)
    if locked[cycles].mean() < 0.8:
        return turns
    return np.where(locked, multiple * turns[locked & (multiple == 1)].min(), turns)


def steps_like_a_map(run: Arrays, moving: Array) -> bool:
    """Whether time is discrete. One run cannot say: a coarsely sampled sine is also a map's torus.

    But only a map locks to whole numbers of samples over a range of its parameters.
    """
    coarse = moving & (run["samples per turn"] < 8)
    locked = coarse & (run["exact repeat in samples"] > 0)
    flat = coarse & (run["spectral breadth"] > 0.8) & (run["noise share"] < 0.25)
    return bool((locked | flat).sum() > 0.1 * moving.sum())


def is_jitter(run: Arrays, channels: Channels) -> Array:
    """Motion too small to be more than a solver's error about a fixed point."""
    scale, amplitude = channels.scales(), channels.amplitude
    tiny = (amplitude <= 1e-5 * scale) | (amplitude <= 5e-3 * np.minimum(scale, np.abs(channels.level)))
    smooth_cycle = (
        (run["turns per period"] == 1) & (run["irregularity"] < 1e-4) & (run["samples per turn"] > 6)
    )
    return (tiny.all(axis=1) | (run["remaining motion"] < 5e-3)) & ~smooth_cycle


def name_regimes(run: Arrays, channels: Channels) -> Array:
    # The last creep towards a fixed point looks like drift, but covers no ground.
    drifting = ((channels.rate != 0) & (channels.half_range > 0.02 * channels.scales())).any(axis=1)
    moving = (run["moving"] > 0) & (drifting | ~is_jitter(run, channels))
    discrete = steps_like_a_map(run, moving)
    period = run["exact repeat in samples"] if discrete else turns_per_period(run, moving)
    regular = on_a_torus(run, moving & (period == 0))
    if discrete:
        moving &= period != 1

    names = np.full(len(moving), "chaotic", dtype="U48")
    names[regular] = "quasi-periodic"
    for turns in range(1, LONG_PERIOD):
        names[period == turns] = f"periodic, period {turns}"
    names[period >= LONG_PERIOD] = f"periodic, period {LONG_PERIOD} or more"
    names[(run["spikes per burst"] > 0) & (run["turns per period"] > 0)] = "bursting"
    exact = moving & (period > 0) & (run["irregularity"] < 1e-3) & (run["noise share"] < 0.1)
    if run["driven by noise"][moving].sum() > 0.6 * moving.sum() and exact.sum() <= 0.02 * moving.sum():
        names[:] = np.where(run["rebound after a turn"] > 0.6, "noisy oscillation", "fluctuating")
    names[~moving] = "at rest"
    names[drifting & ~moving] = "drifting, steadily"
    cycling = drifting & moving & np.char.startswith(names, "periodic")
    names[cycling] = np.char.replace(names, "periodic", "drifting")[cycling]
    names[run["growing"] > 0] = "growing without bound"
    return names
