"""A signal's spectrum, and what it says of time scales and noise. Signals are (channel, time)."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from scipy import fft

from phasescout.base.arrays import Array
from phasescout.features.measurement import TINY

LOWEST_BIN = 2
"""The bins below hold the mean, which the window spreads."""


@lru_cache(maxsize=8)
def window(length: int) -> Array:
    """Hann's, squared: ten bins from a line, it leaks less than 1e-9 of the line's power."""
    return np.hanning(length + 2)[1:-1] ** 2


def power_of(signal: Array) -> Array:
    """(channel, frequency), scaled so that the mean over frequencies is about the variance."""
    weights = window(signal.shape[1])
    transform = fft.rfft(signal * weights)
    return (transform.real**2 + transform.imag**2) / (weights @ weights)


@dataclass(frozen=True)
class Spectrum:
    power: Array
    """With mean 1."""
    frequencies: Array
    """In turns a sample."""

    @classmethod
    def of(cls, signal: Array) -> "Spectrum":
        power = power_of(signal).sum(axis=0) + TINY
        return cls(power / power.mean(), fft.rfftfreq(signal.shape[1]))

    @cached_property
    def floor(self) -> float:
        """The flat background, as a share of the variance. The median skips lines; it is ln 2 of the mean."""
        return min(float(np.median(self.power[len(self.power) // 2 :]) / np.log(2)), 1.0)

    @cached_property
    def main_frequency(self) -> float:
        """A mean that favours the peaks, and the lowest of a comb, yet never hops from one to another."""
        frequencies = self.frequencies[LOWEST_BIN:]
        weights = self.power[LOWEST_BIN:] ** 2 / frequencies + TINY
        return float(np.exp(weights @ np.log(frequencies) / weights.sum()))

    def share(self, gains: Array) -> float:
        """Of the variance, what passes a filter with these gains in power."""
        return float(np.mean(self.power * gains))

    def between_lines(self, noise: float) -> float:
        """The share of the variance that fills the spectrum up to twice the main frequency, beyond noise."""
        band = self.power[LOWEST_BIN : max(12, int(4 * self.main_frequency * len(self.power)))]
        level = np.partition(band, len(band) // 4)[len(band) // 4] / np.log(4 / 3)
        return max(float(level) - noise, 0.0) * len(band) / len(self.power)
