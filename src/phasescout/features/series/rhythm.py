"""Measure the rhythm of a signal that keeps moving. Arrays here are (channel, time), with variance 1."""

from dataclasses import dataclass

import numpy as np

from phasescout.arrays import Array
from phasescout.features.series.noise import aliased_shares, background, bandwidth, is_brownian, low_pass, noise_shares, power_spectrum
from phasescout.features.series.recurrence import (
    divergence,
    find_period,
    find_returns,
    lagged_products,
    mismatch_by_lag,
    whole_repeat,
)
from phasescout.features.series.turns import own_turns, spikes_per_burst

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
    """How far the correlation swings back up after one turn: 1 for a sine."""
    background: tuple[float, float] = (0.0, 0.0)
    divergence: float = 0.0
    breadth: float = 0.0
    """The spectrum's entropy, from 0 for one line to 1 for a flat spectrum."""
    noise: float = 0.0
    brownian: bool = False


def measure_rhythm(signal: Array) -> Rhythm:
    length = signal.shape[1]
    power, products = power_spectrum(signal), lagged_products(signal)
    shares = noise_shares(signal, power, products / length)
    usable = np.flatnonzero(shares < 1)
    if not len(usable):
        return Rhythm()
    folded = aliased_shares(power, shares)
    flaws = np.maximum(shares + folded, 1e-4)[usable]
    order = np.argsort(flaws, kind="stable")[:CHANNELS]
    kept = usable[order[flaws[order] < 10 * flaws.min()]]
    whole = signal
    signal, products, spectrum = signal[kept], products[kept], power[kept].mean(axis=0)
    noise = measured_noise = float(shares[kept].mean())
    mismatch = mismatch_by_lag(signal, products)
    repeat = whole_repeat(mismatch, noise, noise * 6 / np.sqrt(length))

    aliased = float(folded[kept].mean())
    band = bandwidth(spectrum, noise) if noise > 1e-4 else 1.0
    smooth = low_pass(signal, band)
    if smooth is signal:
        band = 1.0
    else:
        signal, noise, aliased = smooth, noise * band / (1 - noise + noise * band), 0.0
        products = lagged_products(signal)
        mismatch = mismatch_by_lag(signal, products)
    doubt = noise * 8 / np.sqrt(length * band)

    slow = length / (1 + float(spectrum[1:].argmax()))
    returns = find_returns(mismatch)
    loop, period, best, memory = slow, 0.0, 1.0, 0.0
    if len(returns.lags):
        best = float(returns.depths.min())
        first = int(np.argmax(returns.depths < max(0.6, best + 0.1)))
        loop = float(returns.lags[first])
        if loop < length / 6:
            memory = float(mismatch[: int(loop) + 1].max() - returns.depths[first]) / 2
        period = find_period(returns, noise, doubt, aliased)
    loops = max(1, round(period / loop)) if period else 0
    if period and len(signal) > 1:
        loops = max(own_turns(*pair, period, 2 * noise + 2 * doubt + aliased) for pair in zip(signal, products, strict=True)) or loops
    weights = spectrum / spectrum.sum() + 1e-300
    return Rhythm(
        loop=loop,
        period=period,
        loops=loops,
        repeat=repeat,
        spikes=max(spikes_per_burst(whole[row], period, shares[row]) for row in usable) if period > 12 else 0,
        irregularity=max(0.0, best - noise),
        memory=memory,
        background=background(spectrum, length / min(loop, slow), measured_noise),
        divergence=0.0 if repeat or loops == 1 else divergence(signal, min(loop, slow), noise),
        breadth=float(-(weights @ np.log(weights)) / np.log(len(weights))),
        noise=measured_noise,
        brownian=is_brownian(spectrum),
    )
