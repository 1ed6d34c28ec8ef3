"""The rhythm of a signal, whatever its size: its period, how exactly it repeats, and its time scales.

Signals are (channel, time), with mean 0 and a total variance of 1.
"""

from dataclasses import dataclass

import numpy as np
from scipy import fft

from phasescout.base.arrays import Array
from phasescout.features.measurement import RESOLUTION, TINY, UNKNOWN, Measurement, Measurements
from phasescout.features.series.forecast import forecasts
from phasescout.features.series.recurrence import find_returns, mismatch_by_lag
from phasescout.features.series.spectrum import Spectrum

LEAST_SAMPLES = 16
MOST_SAMPLES = 8192
SAMPLES_A_TURN = 64
"""A longer signal is averaged down, but to no fewer samples a turn, and then cut to twice that length."""
SAME_CYCLE = 3e-4
"""Two cycles count as the same if their mismatch is below this: 2.5 % of the standard deviation."""
MOST_TURNS = 32
"""In a period. With no limit, a torus would come back to its start as closely as a cycle does."""
SURE_MULTIPLES = 2
"""A period of more than four turns is believed if it comes round this often."""
NEAR_RETURN = 0.6
"""A turn ends at the first return with no more mismatch than this."""
PASSBAND = 2.0
"""In main frequencies. A filter keeps every period, and takes out noise and the flanks of spikes."""
MAP_TURN = 8
"""With fewer samples a turn, a period of whole samples is counted in those, as for a map."""
SLOW_TIMES = (2, 8, 32)
"""In samples."""
NAMES = (
    *("irregularity", "period", "octaves of turns per period", "slip against the samples"),
    *("octaves of period in whole samples", "broadband share", "octaves of time scale", "spectral breadth"),
    *("noise share", "gain of a nonlinear forecast", "divergence of neighbours", "first return"),
    "turns per period",
    *(f"share slower than {samples} samples" for samples in SLOW_TIMES),
)


DETAILS = (
    *("broadband share", "octaves of time scale", "spectral breadth", "noise share", "gain of", "divergence"),
    *("first return", "share slower"),
)


@dataclass(frozen=True)
class Period:
    samples: float
    mismatch: float
    """At its multiples, beyond what noise and sampling explain."""
    doubt: float
    """How much of a mismatch could have gone unseen."""
    first_return: float
    turns: int = 1

    @property
    def octaves(self) -> Measurement:
        """The less exactly a signal repeats, the less its best lag means."""
        vagueness = (self.mismatch + self.doubt / 10) / (30 * SAME_CYCLE)
        return Measurement(float(np.log2(self.samples)), float(np.hypot(2 * RESOLUTION, vagueness)))


def smoothed(signal: Array, width: float) -> Array:
    """By a Gaussian of this many samples, without the ends, where it would see only one side."""
    reach = min(int(3.5 * width + 0.5), signal.shape[1] // 6)
    taps = np.exp(-0.5 * (np.arange(-reach, reach + 1) / width) ** 2)
    size = fft.next_fast_len(signal.shape[1], real=True)
    filtered = fft.irfft(fft.rfft(signal, size) * fft.rfft(taps / taps.sum(), size), size)
    return filtered[:, 2 * reach : signal.shape[1]]


def find_period(mismatch: Array, noise: float, doubt: float, aliased: float) -> Period:
    """The least lag at whose multiples the signal repeats as well as at those of any other."""
    returns = find_returns(mismatch)
    if not len(returns.lags):
        return Period(len(mismatch), max(1 - noise, 0.0), 1.0, 1.0)
    # Aliasing blurs the returns that fall between samples, and only those.
    depths = returns.depths - 2 * aliased * np.sin(np.pi * returns.lags) ** 2
    multiples = [returns.at_multiples(lag) for lag in returns.lags[:MOST_TURNS]]
    costs = np.array(
        [
            depths[each].mean() if turns < 4 or len(each) >= SURE_MULTIPLES else np.inf
            for turns, each in enumerate(multiples)
        ]
    )
    costs = np.maximum(costs, noise / 2)
    excess = max(costs.min() - noise, 0.0)
    first = int(np.argmax(costs <= costs.min() + excess / 2 + SAME_CYCLE + doubt))
    lags = returns.lags[multiples[first]]
    turn = returns.lags[np.argmax(depths <= max(NEAR_RETURN, depths[first]))]
    unseen = aliased / 2 * float(np.mean(np.sin(np.pi * lags) ** 2))
    samples = lags[-1] / len(lags)
    return Period(samples, excess, doubt + unseen, float(returns.depths[0]), round(samples / turn))


def whole_period(mismatch: Array, noise: float, doubt: float) -> Period:
    """As `find_period`, among whole numbers of samples, as for a map or a signal locked to the sampling."""
    lags = np.arange(1, np.clip((len(mismatch) - 1) // SURE_MULTIPLES, 1, MOST_TURNS) + 1)
    costs = np.array([mismatch[lag::lag].mean() for lag in lags])
    excess = max(costs.min() - noise, 0.0)
    first = np.argmax(costs <= costs.min() + excess / 2 + SAME_CYCLE + doubt)
    return Period(float(lags[first]), excess, doubt, float(mismatch[1]))


def root(share: float, doubt: float) -> Measurement:
    """A share of the variance as one of the amplitude, in which most order parameters rise steeply."""
    value = np.sqrt(share)
    return Measurement(float(value), float(np.hypot(np.sqrt(share + doubt) - value, RESOLUTION)))


def measure_rhythm(signal: Array, step: float = 1.0) -> Measurements:
    """`step` is the time between samples, in the user's unit."""
    if signal.shape[1] < LEAST_SAMPLES or not signal.any():
        return dict.fromkeys(NAMES, UNKNOWN)
    spectrum = Spectrum.of(signal)
    if signal.shape[1] > MOST_SAMPLES:
        stride = int(
            np.clip(1 / (spectrum.main_frequency * SAMPLES_A_TURN), 1, signal.shape[1] / MOST_SAMPLES + 1)
        )
        signal = signal[:, signal.shape[1] % stride :].reshape(len(signal), -1, stride).mean(axis=2)
        signal, step = signal[:, -2 * MOST_SAMPLES :], step * stride
        signal = signal / np.sqrt(signal.var(axis=1).sum() + TINY)
        spectrum = Spectrum.of(signal)
    length = signal.shape[1]
    turn = 1 / spectrum.main_frequency
    forecast = forecasts(signal, turn)
    # A chaotic map has a flat spectrum too, but its next sample can be forecast.
    noise = min(spectrum.floor, forecast.next_sample)

    width = turn / (2 * np.pi * PASSBAND)
    gains = np.exp(-((2 * np.pi * width * spectrum.frequencies) ** 2))
    kept, band = spectrum.share(gains) + TINY, float(gains.mean())
    passed_noise = min(noise * band / kept, 1.0)
    doubt = 3 * passed_noise / np.sqrt(length * band)
    top = float(spectrum.power[-max(2, len(gains) // 6) :].mean())
    aliased = min(max(top - noise, 0.0) * band / kept, 0.15)
    mismatch = mismatch_by_lag(smoothed(signal, width))
    period, whole = (
        find_period(mismatch, passed_noise, doubt, aliased),
        whole_period(mismatch, passed_noise, doubt),
    )

    turns = length / turn
    chance = 1 / np.sqrt(turns)
    shares = spectrum.power / spectrum.power.sum()
    broadband = spectrum.between_lines(noise)
    # Lines that lie closer than the window can resolve look like a band.
    crowding = (12 * min(period.samples, 4 * turn) / length) ** 4 * broadband
    gain = float(np.max((forecast.linear - forecast.analogue) / (forecast.linear + forecast.analogue + 0.01)))
    measured = (
        root(period.mismatch, period.doubt + period.mismatch * chance / 2),
        Measurement(period.samples, period.samples * np.log(2) * period.octaves.noise).times(step),
        Measurement(period.octaves.value - np.log2(turn), period.octaves.noise),
        root(whole.mismatch, doubt + whole.mismatch * chance),
        whole.octaves,
        root(broadband, noise * band + crowding + broadband * chance),
        Measurement(float(np.log2(turn * step)), 0.03 + 1 / turns),
        Measurement(float(-(shares @ np.log(shares)) / np.log(len(shares))), 0.02),
        Measurement(float(np.sqrt(noise)), 0.02 + np.sqrt(noise) / 10),
        Measurement(gain, np.inf),
        root(max(forecast.analogue_far - forecast.analogue[0], 0.0), (forecast.analogue[0] + 0.005) / 2),
        root(max(period.first_return - passed_noise, 0.0), period.doubt + period.first_return / 10),
        # Only for the words: it hops when a harmonic overtakes its fundamental.
        Measurement(
            whole.samples if turn < MAP_TURN and whole.mismatch < SAME_CYCLE + doubt else period.turns, np.inf
        ),
        *(
            Measurement(
                np.sqrt(spectrum.share(1 / (1 + (2 * np.pi * time * spectrum.frequencies) ** 2))), 0.02
            )
            for time in SLOW_TIMES
        ),
    )
    # As a signal sinks into noise its rhythm fades into that of the noise, with no change in the system.
    return {name: each.blurred(noise / 4) for name, each in zip(NAMES, measured, strict=True)}
