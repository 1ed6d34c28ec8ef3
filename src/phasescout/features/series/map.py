"""The feature map for (time,) and (time, channel) arrays."""

import numpy as np

from phasescout.base.arrays import Array
from phasescout.features.checks import numeric, require_times, rounding
from phasescout.features.protocol import Entry, FeatureMap, columns, quote, typical_values
from phasescout.features.scaling import rescale
from phasescout.features.series.motion import BLOCKS, Motion, lasting_motion
from phasescout.features.series.regimes import Channels, name_regimes
from phasescout.features.series.rhythm import Rhythm, measure_rhythm, nearly_repeats

SAMPLES, MOST_SAMPLES = 4096, 16384
"""A run is thinned towards the first length as far as its time scale allows, and then cut to the second."""
CHANNELS = 64
"""Level and amplitude are kept for this many channels."""
RHYTHM_CHANNELS = 12
FEW_LOOPS = 5

SHARED = [
    Entry("moving", np.inf),
    Entry("drifting share", 1.0),
    Entry("growing", np.inf),
    Entry("remaining motion", np.inf),
    Entry("samples per turn", np.inf),
    Entry("period in samples", np.inf),
    Entry("turns per period", 16.0),
    Entry("exact repeat in samples", np.inf),
    Entry("spikes per burst", 8.0),
    Entry("irregularity", 1.0),
    Entry("rebound after a turn", 2.0),
    Entry("least broadband share", np.inf),
    Entry("most broadband share", np.inf),
    Entry("divergence of neighbours", 8.0),
    Entry("spectral breadth", 1.0),
    Entry("noise share", np.inf),
    Entry("driven by noise", np.inf),
    Entry("octaves of time scale", 6.0),
    Entry("skewness", 4.0),
    Entry("synchrony of channels", 1.0, divides=True),
]


def shorten(run: Array) -> tuple[Array, int]:
    """At most MOST_SAMPLES times, and the stride between them. Thinning keeps successive samples alike."""
    stride, tail = 1, run[len(run) // 2 :, :RHYTHM_CHANNELS]
    if len(run) > SAMPLES:
        tail = tail / (np.abs(tail).max(axis=0).astype(float) + 1e-300)
        tail -= np.linspace(tail[0], tail[-1], len(tail)) * (
            np.abs(tail[-1] - tail[0]) > 0.9 * np.ptp(tail, axis=0)
        )
        variance = tail.var(axis=0)
        nugget = np.mean(np.diff(tail, axis=0) ** 2, axis=0)
        # White measurement noise raises every lag alike; a map is unlike itself at once.
        allowed = np.where(nugget < variance, nugget + 0.06 * variance, 0.0)
        live = (nugget < variance) & (variance > 0)
        while live.any() and len(run) > SAMPLES * stride:
            change = np.mean((tail[2 * stride :: stride] - tail[: -2 * stride : stride]) ** 2, axis=0)
            if (change > allowed)[live].any():
                break
            stride *= 2
    return run[::-stride][:MOST_SAMPLES][::-1], stride


def evenly(rows: Array, most: int) -> Array:
    return rows if len(rows) <= most else rows[np.linspace(0, len(rows) - 1, most).astype(int)]


def analyse(run: Array, precision: float) -> tuple[Motion, Rhythm]:
    """Use the later half. Failing a period there, try more of a slow run, or the end of a late settler."""

    def from_sample(start: int) -> tuple[Motion, Rhythm]:
        motion = lasting_motion(run, start, precision)
        return motion, measure_rhythm(evenly(motion.signal, RHYTHM_CHANNELS)) if len(
            motion.signal
        ) else Rhythm()

    length = run.shape[1]
    motion, rhythm = from_sample(length // 2)
    if not rhythm.loop or rhythm.loops or rhythm.repeat:
        return motion, rhythm
    if rhythm.loop * FEW_LOOPS > length // 2:
        longer = from_sample(length // 6)
        if longer[1].loops or longer[1].repeat:
            return longer
    if length > 64 and nearly_repeats(evenly(motion.signal[:, length // 4 :], RHYTHM_CHANNELS), rhythm.noise):
        end, last = from_sample(3 * length // 4)
        # A short stretch of chaos can shadow a long cycle, so believe only short ones.
        if 0 < 4 * last.period < length // 4 or last.repeat or not len(end.signal):
            return end, last
    return motion, rhythm


def synchrony(signal: Array) -> float:
    """The mean correlation between the moving channels."""
    count = len(signal)
    return float(signal.sum(axis=0).var() - count) / (count * (count - 1)) if count > 1 else 0.0


class SeriesFeatures(FeatureMap):
    kind = "series"

    def __call__(self, observation: Array) -> Array:
        values = numeric(observation, self.kind, "(time,) or (time, channel)", (1, 2))
        require_times(values, self.kind, 4 * BLOCKS)
        values = values.reshape(len(values), -1)
        if values.dtype.kind == "c":
            values = np.concatenate([values.real, values.imag], axis=1)
        short, stride = shorten(values)
        run = np.array(short.T, dtype=float, order="C")
        units = np.abs(run).max(axis=1) + 1e-300
        motion, rhythm = analyse(run / units[:, None], rounding(values))
        signal = motion.signal if rhythm.loop else motion.signal[:0]
        shared = [
            rhythm.loop > 0,
            np.mean(motion.rate != 0),
            motion.growing,
            motion.remaining,
            rhythm.loop * stride,
            rhythm.period * stride,
            rhythm.loops,
            rhythm.repeat * stride,
            rhythm.spikes,
            rhythm.irregularity,
            rhythm.rebound,
            *rhythm.background,
            rhythm.divergence,
            rhythm.breadth,
            rhythm.noise,
            rhythm.noise_driven,
            np.log2(max(1.0, rhythm.loop * stride)),
            np.abs((signal * signal * signal).mean(axis=1)).mean() if len(signal) else 0.0,
            synchrony(signal),
        ]
        by_channel = (
            np.column_stack([motion.level, motion.amplitude, motion.rate / stride, motion.reach / 2])
            * units[:, None]
        )
        return np.concatenate([shared, by_channel[:CHANNELS].ravel()])

    def entries(self, size: int) -> list[Entry]:
        entries = list(SHARED)
        for channel in range((size - len(SHARED)) // 4):
            entries += [
                Entry(f"mean of channel {channel}", None, divides=True),
                Entry(f"amplitude of channel {channel}", None, divides=True),
                Entry(f"drift of channel {channel}", None, divides=True),
                Entry(f"half range of channel {channel}", np.inf),
            ]
        return entries

    def regimes(self, features: Array) -> Array:
        return name_regimes(columns(SHARED, features), Channels.of(features[:, len(SHARED) :]))

    def coordinates(self, features: Array) -> Array:
        """A channel's mean and amplitude share one scale, so that a mean that only wavers stays small."""
        channels = Channels.of(features[:, len(SHARED) :])
        scale = np.maximum(channels.scales(), 0.4 * np.median(channels.half_range, axis=0))
        by_channel = np.column_stack([scale, scale, 2 * np.abs(channels.rate).max(axis=0), 0 * scale]).ravel()
        by_channel[by_channel == 0] = np.inf
        return rescale(features, np.concatenate([[entry.scale for entry in SHARED], by_channel]))

    def numbers(self, features: Array, regime: str, among: Array) -> list[str]:
        typical = {name: float(np.median(values)) for name, values in columns(SHARED, features).items()}
        channels = Channels.of(typical_values(features, among)[None, len(SHARED) :])
        levels, amplitudes, rates = channels.level[0, :3], channels.amplitude[0, :3], channels.rate[0]
        level_words = ", ".join(quote(level) for level in levels)
        if regime.startswith("at rest"):
            return [f"near ({level_words})" if len(levels) > 1 else f"near {level_words}"]
        words = []
        if regime.startswith(("periodic", "bursting")) and typical["period in samples"] > 8:
            words.append(f"repeats every {typical['period in samples']:.4g} samples")
        if regime.startswith("bursting"):
            words.append(f"{typical['spikes per burst']:.0f} spikes a burst")
        if regime.startswith("drifting"):
            fastest = np.abs(rates).argmax()
            words.append(f"channel {fastest} changes by {quote(rates[fastest])} a sample")
        if amplitudes.any():
            words.append(f"amplitude {' / '.join(quote(amplitude) for amplitude in amplitudes)}")
        return words
