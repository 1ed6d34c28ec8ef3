"""A stated test for each kind of behaviour that the paper names. No search ever sees them."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from phasescout.base.arrays import Array

COHERENT = 0.99
"""A population is coherent if its coherence never falls below this."""
DESYNCHRONISED = 0.9
"""A population is desynchronised if its mean coherence is below this in both halves of the time watched."""
STEADY = 0.02
"""A coherence is steady if it swings by less than this."""
ALIGNED = np.pi / 8
"""Radians within which two populations count as in phase, or as in anti-phase."""
LOCKED = 0.05
"""Radians by which the angle between two locked populations may still move."""
BREATH = 0.5
"""The swing of coherence that makes a chimera a breathing one. Finite size alone gives 0.2 to 0.45."""
REPEATS = 0.05
"""A signal repeats if a shifted copy misses it by less than this share of what an unrelated one would."""
TIME_STEP = 0.5


class Behaviour(StrEnum):
    SYNCHRONISED = "synchronised"
    STABLE_CHIMERA = "stable chimera"
    BREATHING_CHIMERA = "breathing chimera"
    CHIRAL = "chiral"
    ANTI_ALIGNED = "anti-aligned"
    CHIRAL_BREATHER = "chiral breather"
    CHIRAL_CHIMERA = "chiral with chimera"
    PARTLY_SYNCHRONISED = "partly synchronised"
    INCOHERENT = "incoherent"
    OTHER = "other"


@dataclass(frozen=True)
class Trace:
    """One run, as the complex mean field of each of its equally large populations."""

    times: Array
    """(times,), evenly spaced."""
    mean_fields: Array
    """(times, populations)."""

    @property
    def coherence(self) -> Array:
        """(times, populations)."""
        return np.abs(self.mean_fields)

    @property
    def overall(self) -> Array:
        """(times,): the coherence of all oscillators together."""
        return np.abs(self.mean_fields.mean(axis=1))


def watch_times(duration: float) -> Array:
    """The times at which the tests look: the run's last quarter, which is also what the search sees."""
    return np.linspace(0.75 * duration, duration, max(round(0.25 * duration / TIME_STEP), 8) + 1)


def trace_of(times: Array, phases: Array, populations: int) -> Trace:
    """`phases` is (times, oscillators), population by population."""
    return Trace(times, np.exp(1j * phases).reshape(len(times), populations, -1).mean(axis=2))


def coherent(trace: Trace) -> Array:
    """For each population, whether its oscillators move as one throughout."""
    return trace.coherence.min(axis=0) >= COHERENT


def non_trivial(trace: Trace) -> Array:
    """For each population, whether its coherence both falls and rises: neither at rest nor just settling."""
    coherence = trace.coherence
    fall = (np.maximum.accumulate(coherence) - coherence).max(axis=0)
    rise = (coherence - np.minimum.accumulate(coherence)).max(axis=0)
    return np.minimum(fall, rise) >= STEADY


def period(times: Array, signal: Array) -> float | None:
    """The shortest shift that maps `signal` on to itself; None if it is steady or does not come twice."""
    if np.ptp(signal) < STEADY:
        return None
    shifts = np.arange(1, len(signal) // 2 + 1)
    mismatch = np.array([np.mean((signal[shift:] - signal[:-shift]) ** 2) for shift in shifts])
    mismatch /= 2 * signal.var()
    # Any smooth signal matches itself at a small shift, so it must first have moved away.
    has_left = np.maximum.accumulate(mismatch) > 0.5
    is_dip = np.r_[False, (mismatch[1:-1] <= mismatch[:-2]) & (mismatch[1:-1] <= mismatch[2:]), False]
    returns = shifts[has_left & is_dip & (mismatch < REPEATS)]
    return float(times[returns[0]] - times[0]) if returns.size else None


def classify(trace: Trace) -> Behaviour:
    if trace.mean_fields.shape[1] == 1:
        return _uniform_regime(trace)
    if coherent(trace).all():
        return _all_coherent(trace)
    if coherent(trace).any():
        return _some_coherent(trace)
    return Behaviour.INCOHERENT if trace.coherence.mean(axis=0).max() < DESYNCHRONISED else Behaviour.OTHER


def _uniform_regime(trace: Trace) -> Behaviour:
    """The regime of the uniform model, by the mean coherences that bound them in Appendix E.1."""
    coherence = trace.overall.mean()
    if coherence > 0.95:
        return Behaviour.SYNCHRONISED
    return Behaviour.INCOHERENT if coherence < 0.3 else Behaviour.PARTLY_SYNCHRONISED


def _all_coherent(trace: Trace) -> Behaviour:
    angles = _angles_between(trace.mean_fields)
    if angles.max() <= ALIGNED:
        return Behaviour.SYNCHRONISED
    if period(trace.times, trace.overall) is not None:
        return Behaviour.CHIRAL_BREATHER
    if np.ptp(trace.overall) >= STEADY or np.ptp(angles, axis=0).max() > LOCKED:
        return Behaviour.OTHER
    on_one_axis = np.minimum(angles, np.pi - angles).max() <= ALIGNED
    return Behaviour.ANTI_ALIGNED if on_one_axis else Behaviour.CHIRAL


def _some_coherent(trace: Trace) -> Behaviour:
    # Each half must show the behaviour, or a run on its slow way to synchrony would pass for a chimera.
    halves = np.array_split(trace.coherence, 2)
    desynchronised = np.all([half.mean(axis=0) < DESYNCHRONISED for half in halves], axis=0)
    settling = ~non_trivial(trace) & (np.ptp(trace.coherence, axis=0) >= STEADY)
    if not (desynchronised & ~settling).any():
        return Behaviour.OTHER
    if _angles_between(trace.mean_fields[:, coherent(trace)]).max() > ALIGNED:
        return Behaviour.CHIRAL_CHIMERA
    if np.all([np.ptp(half, axis=0) > BREATH for half in halves], axis=0).any():
        return Behaviour.BREATHING_CHIMERA
    swing = max(np.ptp(trace.coherence, axis=0).max(), np.ptp(trace.overall))
    return Behaviour.STABLE_CHIMERA if swing <= BREATH else Behaviour.OTHER


def _angles_between(mean_fields: Array) -> Array:
    """(times, populations, populations), from 0 to π."""
    return np.abs(np.angle(mean_fields[:, :, None] * mean_fields[:, None, :].conj()))
