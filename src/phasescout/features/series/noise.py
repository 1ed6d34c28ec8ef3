"""Tell measurement noise from signal. A chaotic map has a flat spectrum too, but its past fixes its future.

Arrays here are (channel, time), with mean 0 and variance 1.
"""

import numpy as np

from phasescout.base.arrays import Array


def power_spectrum(signal: Array) -> Array:
    """Scaled so that white noise of variance v has mean power v at each frequency."""
    window = np.hanning(signal.shape[1] + 2)[1:-1] ** 1.5
    transform = np.fft.rfft(signal * window)
    return (transform.real**2 + transform.imag**2) / (window @ window)


def middle(values: Array) -> Array:
    """The upper median along the last axis, at a tenth of the cost of `np.median` on short rows."""
    half = values.shape[-1] // 2
    return np.partition(values, half, axis=-1)[..., half]


def white_floor(power: Array) -> Array:
    """Each channel's flat background. The median skips spectral lines; it is ln 2 of the mean."""
    return np.minimum(middle(power[:, power.shape[1] // 2 :]) / np.log(2), 1.0)


def unpredictability(channel: Array) -> float:
    """The share of variance that the last one or two values leave unexplained, for any smooth law.

    Sorting by the past puts like pasts side by side, so that their futures can be compared.
    """
    earlier, present, future = channel[:-2], channel[1:-1], channel[2:]
    by_present = np.argsort(present, kind="stable")
    strips = max(2, int(np.sqrt(len(future)) / 2))
    strip = np.empty(len(future))
    strip[by_present] = np.arange(len(future)) * strips // len(future)
    by_both = np.lexsort((np.where(strip % 2, earlier, -earlier), strip))
    return min(float(np.mean(np.diff(future[order]) ** 2)) / 2 for order in (by_present, by_both))


def noise_shares(signal: Array, power: Array, correlation: Array) -> Array:
    """The share of each channel's variance that is white noise: exactly 1 if it holds nothing else."""
    noise = white_floor(power)
    chance = min(0.75, max(0.12, 5 / np.sqrt(signal.shape[1])))
    for index in np.flatnonzero(noise > 1e-4):
        unexplained = unpredictability(signal[index])
        if unexplained > 1 - chance and np.abs(correlation[index, 1:]).max() < chance:
            noise[index] = 1.0
        elif unexplained < 0.6 * noise[index]:
            noise[index] = unexplained / 2
        else:
            noise[index] = min(noise[index], 0.9)
    return noise


def bandwidth(power: Array, noise: float) -> float:
    """The share of the spectrum, from frequency zero up, that holds all that stands out from the noise."""
    width = max(4, len(power) // 64)
    smooth = np.convolve(power, np.ones(width) / width, "same")
    loud = np.flatnonzero(smooth > (1.5 + 8 / np.sqrt(width)) * noise)
    return min(1.0, (1.2 * loud[-1] + width) / len(power)) if len(loud) else 1.0


def low_pass(signal: Array, band: float) -> Array:
    """Keep the lowest `band` of the spectrum, and drop the ends, where the filter sees only one side."""
    reach = int(2 / band)
    if band > 0.5 or 10 * reach > signal.shape[1]:
        return signal
    taps = np.sinc(band * np.arange(-reach, reach + 1)) * np.hanning(2 * reach + 3)[1:-1]
    return np.array([np.convolve(channel, taps / taps.sum(), "valid") for channel in signal])


def aliased_shares(power: Array, noise: Array) -> Array:
    """What lies near the top of the spectrum may be folded down from above it, and cannot be interpolated."""
    return np.clip(power[:, -max(2, power.shape[1] // 6) :].mean(axis=1) - noise, 0.0, 0.15)


def background(power: Array, turns: float, noise: float) -> tuple[float, float]:
    """The share of power that lies between the lines, up to twice the main frequency: none for a torus.

    Noise can hide it, so this gives the least and the most that it can be.
    """
    band = power[2 : max(12, int(2 * turns))]
    quartile = np.partition(band, len(band) // 4)[len(band) // 4] / np.log(4 / 3)
    share = len(band) / float(power.sum())
    return max(0.0, quartile - 3 * noise) * share, quartile * share


def is_noise_driven(power: Array, mismatch: Array) -> bool:
    """Whether the path is rough as a random walk is, where a flow is smooth and measurement noise is white.

    Either the spectrum falls as 1/f² over its top three octaves, or the mismatch rises without curving up.
    """
    one, two, four = mismatch[[1, 2, 4]]
    if 1.1 * one < two < 2.2 * one and one < 0.9 and 0 < four - two < 2.3 * (two - one):
        return True
    size = len(power)
    if size < 48:
        return False
    low, mid, high = (float(middle(power[size // part : 2 * size // part])) for part in (8, 4, 2))
    return 2 * mid < low < 9 * mid and 1.6 * high < mid < 6 * high
