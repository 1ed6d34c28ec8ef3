"""Name each run's regime from its measured rhythm, with the whole study as context."""

import numpy as np

from phasescout.arrays import Array, Arrays
from phasescout.features.scaling import spread

LONG_PERIOD = 5
"""Periods from this one up form one regime: a cascade has no last member."""
CHAOTIC_DIVERGENCE = 0.4


def steps_like_a_map(run: Arrays, moving: Array) -> bool:
    """Whether time is discrete. One run cannot say: a coarsely sampled sine is also a map's torus.

    But only a map locks to whole numbers of samples over a range of its parameters.
    """
    coarse = moving & (run["samples per turn"] < 8)
    locked = coarse & (run["exact repeat in samples"] > 0)
    flat = coarse & (run["spectral breadth"] > 0.8) & (run["noise share"] == 0)
    return bool((locked | flat).sum() > 0.1 * moving.sum())


def is_jitter(run: Arrays, levels: Array, amplitudes: Array) -> Array:
    """Motion too small to be more than a solver's error about a fixed point."""
    between = spread(levels)
    scale = np.maximum(np.where(np.isinf(between), 0.0, between), np.quantile(amplitudes, 0.9, axis=0))
    tiny = (amplitudes <= 1e-5 * scale) | (amplitudes <= 3e-3 * np.minimum(scale, np.abs(levels)))
    smooth_cycle = (
        (run["turns per period"] == 1) & (run["irregularity"] < 1e-4) & (run["samples per turn"] > 6)
    )
    return (tiny.all(axis=1) | (run["remaining motion"] < 5e-3)) & ~smooth_cycle


def name_regimes(run: Arrays, levels: Array, amplitudes: Array) -> Array:
    drifting = run["drifting share"] > 0
    moving = (run["moving"] > 0) & (drifting | ~is_jitter(run, levels, amplitudes))
    discrete = steps_like_a_map(run, moving)
    period = run["exact repeat in samples" if discrete else "turns per period"].astype(int)
    regular = (run["divergence of neighbours"] < CHAOTIC_DIVERGENCE) & (run["irregularity"] < 0.15)
    if discrete:
        moving &= period != 1
        regular |= run["turns per period"] > 0

    names = np.full(len(moving), "chaotic", dtype="U48")
    names[regular] = "quasi-periodic"
    for turns in range(1, LONG_PERIOD):
        names[period == turns] = f"periodic, period {turns}"
    names[period >= LONG_PERIOD] = f"periodic, period {LONG_PERIOD} or more"
    names[(run["spikes per burst"] > 0) & (run["turns per period"] > 0)] = "bursting"
    if run["driven by noise"][moving].sum() > 0.6 * moving.sum():
        names[:] = np.where(run["correlation after a turn"] > 0.6, "noisy oscillation", "fluctuating")
    names[~moving] = "at rest"
    names[drifting & ~moving] = "drifting, steadily"
    cycling = drifting & moving & np.char.startswith(names, "periodic")
    names[cycling] = np.char.replace(names, "periodic", "drifting")[cycling]
    names[run["growing"] > 0] = "growing without bound"
    return names
