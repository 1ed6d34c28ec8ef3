"""Measure the rhythm of a signal that keeps moving. Arrays here are (channel, time), with variance 1."""

from dataclasses import dataclass

import numpy as np

from phasescout.arrays import Array
from phasescout.features.series.noise import bandwidth, is_brownian, low_pass, noise_shares, power_spectrum
from phasescout.features.series.recurrence import (
    divergence,
    find_period,
    find_returns,
    lagged_products,
    mismatch_by_lag,
    whole_repeat,
)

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
    memory: float = 0.0
    """The correlation after one turn."""
    divergence: float = 0.0
    breadth: float = 0.0
    """The spectrum's entropy, from 0 for one line to 1 for a flat spectrum."""
    noise: float = 0.0
    brownian: bool = False


def spikes_per_burst(signal: Array, period: float, slow: float) -> int:
    """Count the spikes in a period, if they come in a quick volley followed by a pause; else 0."""
    if 1.2 * period > signal.shape[1]:
        return 0
    most = 0
    for channel in signal:
        height = (channel - channel.min()) / np.ptp(channel)
        height = height if height.mean() < 0.5 else 1 - height
        decided = np.flatnonzero((height > 0.7) | (height < 0.55))
        high = height[decided] > 0.7
        onsets = decided[1:][high[1:] & ~high[:-1]]
        intervals = np.diff(onsets)
        if len(intervals) > 1 and intervals.min() < min(intervals.max() / 2.5, slow / 2.5):
            most = max(most, int(np.sum(onsets < onsets[0] + period - intervals.min() / 2)))
    return most if most > 1 else 0


def measure_rhythm(signal: Array) -> Rhythm:
    length = signal.shape[1]
    power, products = power_spectrum(signal), lagged_products(signal)
    shares = noise_shares(signal, power, products / length)
    kept = np.argsort(np.maximum(shares, 1e-3), kind="stable")[:CHANNELS]
    kept = kept[(shares[kept] < 1) & (shares[kept] < max(0.2, 3 * shares.min()))]
    if not len(kept):
        return Rhythm()
    signal, products, spectrum = signal[kept], products[kept], power[kept].mean(axis=0)
    noise = measured_noise = float(shares[kept].mean())
    mismatch = mismatch_by_lag(signal, products)
    repeat = whole_repeat(mismatch, noise, noise * 6 / np.sqrt(length))

    # What lies near the top of the spectrum may be folded down from above it, and cannot be interpolated.
    aliased = min(0.15, max(0.0, float(spectrum[-max(2, len(spectrum) // 6) :].mean()) - noise))
    band = bandwidth(spectrum, noise) if noise > 1e-4 else 1.0
    smooth = low_pass(signal, band)
    if smooth is signal:
        band = 1.0
    else:
        signal, noise, aliased = smooth, noise * band / (1 - noise + noise * band), 0.0
        mismatch = mismatch_by_lag(signal, lagged_products(signal))
    doubt = noise * 8 / np.sqrt(length * band) + aliased

    slow = length / (1 + float(spectrum[1:].argmax()))
    returns = find_returns(mismatch)
    loop, period, best, memory = slow, 0.0, 1.0, 0.0
    if len(returns.lags):
        best = float(returns.depths.min())
        first = np.argmax(returns.depths < max(0.6, best + 0.1))
        loop, memory = float(returns.lags[first]), 1 - float(returns.depths[first]) + noise
        period = find_period(returns, noise, doubt)
    weights = spectrum / spectrum.sum() + 1e-300
    return Rhythm(
        loop=loop,
        period=period,
        loops=max(1, round(period / loop)) if period else 0,
        repeat=repeat,
        spikes=spikes_per_burst(signal, period, slow) if period > 12 else 0,
        irregularity=max(0.0, best - noise),
        memory=memory,
        divergence=0.0 if repeat else divergence(signal, min(loop, slow), noise),
        breadth=float(-(weights @ np.log(weights)) / np.log(len(weights))),
        noise=measured_noise,
        brownian=is_brownian(spectrum),
    )
