"""Measure the rhythm of a signal that keeps moving. Arrays here are (channel, time), with variance 1."""

from dataclasses import dataclass

import numpy as np

from phasescout.base.arrays import Array
from phasescout.features.series.noise import (
    aliased_shares,
    background,
    bandwidth,
    is_noise_driven,
    low_pass,
    noise_shares,
    power_spectrum,
)
from phasescout.features.series.recurrence import (
    divergence,
    find_period,
    find_returns,
    lagged_products,
    mismatch_by_lag,
    whole_repeat,
)
from phasescout.features.series.turns import spikes_per_burst, turns_by_crests

CHANNELS = 6
"""At most this many channels, the least noisy, are followed in detail."""


@dataclass(frozen=True)
class Rhythm:
    """All zero for a signal that is only noise."""

    loop: float = 0.0
    """Samples per turn of the main oscillation."""
    period: float = 0.0
    loops: int = 0
    """Turns per period; 0 if the signal does not repeat."""
    repeat: int = 0
    spikes: int = 0
    """Spikes per period, if they come in bursts."""
    irregularity: float = 0.0
    """The least mismatch at any lag, beyond what noise explains."""
    rebound: float = 0.0
    """How far the correlation swings back up after one turn: 1 for a sine."""
    background: tuple[float, float] = (0.0, 0.0)
    divergence: float = 0.0
    breadth: float = 0.0
    """The spectrum's entropy, from 0 for one line to 1 for a flat spectrum."""
    noise: float = 0.0
    noise_driven: bool = False


@dataclass(frozen=True)
class Cleaned:
    """The least noisy channels, with the noise above the signal's band filtered out."""

    signal: Array
    products: Array
    noise: float
    band: float

    @property
    def doubt(self) -> float:
        """How far the noise can move the mismatch from one lag to another."""
        return self.noise * 8 / np.sqrt(self.signal.shape[1] * self.band)


def best_channels(flaws: Array) -> Array:
    flaws = np.maximum(flaws, 1e-4)
    order = np.argsort(flaws, kind="stable")[:CHANNELS]
    return order[flaws[order] < min(1.0, 10 * flaws.min())]


def clean(signal: Array, products: Array, spectrum: Array, noise: float) -> Cleaned:
    band = bandwidth(spectrum, noise) if noise > 1e-4 else 1.0
    smooth = low_pass(signal, band)
    if smooth is signal:
        return Cleaned(signal, products, noise, 1.0)
    return Cleaned(smooth, lagged_products(smooth), noise * band / (1 - noise + noise * band), band)


def count_turns(cleaned: Cleaned, period: float, loop: float, aliased: float) -> int:
    if not period:
        return 0
    by_returns = max(1, round(period / loop))
    if period < 8 or len(cleaned.signal) == 1:
        return by_returns
    lag = max(1, min(round(1 / cleaned.band), int(loop / 8)))
    tolerance = 2 * (cleaned.noise + cleaned.doubt) + aliased
    return turns_by_crests(cleaned.signal, cleaned.products, period, lag, tolerance) or by_returns


def nearly_repeats(signal: Array, noise: float) -> bool:
    """A quick look, to spare `measure_rhythm` where it cannot find a period."""
    mismatch = mismatch_by_lag(signal, lagged_products(signal))
    parted = np.argmax(mismatch > 0.9)
    return bool(mismatch[parted:].min() < 0.01 + 1.5 * noise + min(0.05, mismatch[1] / 3))


def measure_rhythm(signal: Array) -> Rhythm:
    length = signal.shape[1]
    power, products = power_spectrum(signal), lagged_products(signal)
    shares = noise_shares(signal, power, products / length)
    quiet = best_channels(shares)
    if not len(quiet):
        return Rhythm()
    spectrum, noise = power[quiet].mean(axis=0), float(shares[quiet].mean())
    raw_mismatch = mismatch_by_lag(signal[quiet], products[quiet])
    repeat = whole_repeat(raw_mismatch, noise, noise * 6 / np.sqrt(length))

    cleaned = clean(signal[quiet], products[quiet], spectrum, noise)
    folded = aliased_shares(power[quiet], shares[quiet]) * (cleaned.band == 1)
    resolved = best_channels(folded + cleaned.noise / 2)
    aliased = float(folded[resolved].mean())
    mismatch = mismatch_by_lag(cleaned.signal[resolved], cleaned.products[resolved])
    returns = find_returns(mismatch)

    slow = length / (1 + float(spectrum[1:].argmax()))
    loop, period, best, rebound = slow, 0.0, 1.0, 0.0
    if len(returns.lags):
        best = float(returns.depths.min())
        first = np.argmax(returns.depths < max(0.6, best + 0.1))
        loop, period = float(returns.lags[first]), find_period(returns, cleaned.noise, cleaned.doubt, aliased)
        if loop < length / 6:
            rebound = float(mismatch[: int(loop) + 1].max() - returns.depths[first]) / 2
    loops, turn = count_turns(cleaned, period, loop, aliased), min(loop, slow)
    spiking = np.flatnonzero((shares < 1) & (period > 12))
    weights = spectrum / spectrum.sum() + 1e-300
    return Rhythm(
        loop=loop,
        period=period,
        loops=loops,
        repeat=repeat,
        spikes=max((spikes_per_burst(signal[row], period, slow, shares[row]) for row in spiking), default=0),
        irregularity=max(0.0, best - cleaned.noise),
        rebound=rebound,
        background=background(spectrum, length / turn, noise),
        divergence=0.0
        if repeat or (loops and loop > 8)
        else divergence(cleaned.signal[resolved], turn, cleaned.noise),
        breadth=float(-(weights @ np.log(weights)) / np.log(len(weights))),
        noise=noise,
        noise_driven=not loops and is_noise_driven(spectrum, raw_mismatch),
    )
