"""The feature map for (time, channel) arrays."""

from collections.abc import Sequence

import numpy as np

from phasescout.base.arrays import Array
from phasescout.features import random_filters
from phasescout.features.measurement import TINY, Measurement, Measurements, evenly, named
from phasescout.features.ready import ReadyMap, duration
from phasescout.features.series import crowd, rhythm, spikes
from phasescout.features.series.channels import (
    Channels,
    dying,
    growth,
    in_units,
    persistence,
    recovery,
    shapes,
)
from phasescout.features.words.series import motion_words
from phasescout.observations.observation import Observation
from phasescout.observations.times import evenly_sampled

MOST_CHANNELS = 24
"""More channels than this are a crowd, in which only their mean is followed by name."""
RHYTHM_CHANNELS = 8
MEAN_CHANNEL = "the mean channel"
DYING = 0.75
"""Below this persistence a motion is dying out, and its rhythm belongs to no attractor."""


def real_channels(observation: Observation, values: Array) -> tuple[Array, list[str]]:
    names = list(observation.names or (f"channel {index}" for index in range(values.shape[1])))
    if values.dtype.kind != "c":
        return values, names
    parts = [f"{part} {name}" for part in ("Re", "Im") for name in names]
    return np.concatenate([values.real, values.imag], axis=1), parts


def joint_rhythm(channels: Channels, step: float) -> Measurements:
    signal, liveliness = channels.together(), channels.liveliness
    signal = evenly(signal[liveliness >= liveliness.max() / 2], RHYTHM_CHANNELS)
    lasting = persistence(channels)
    measured = rhythm.measure_rhythm(signal / np.sqrt(signal.var(axis=1).sum() + TINY), step)
    fading = max(DYING - lasting.value, 0.0)
    return {name: each.blurred(fading) for name, each in measured.items()} | {"persistence": lasting}


def each_channel(channels: Channels, names: Sequence[str]) -> Measurements:
    measured: Measurements = {}
    for name, sizes, shape, motion in zip(
        names, in_units(channels), shapes(channels), channels.motion, strict=True
    ):
        measured |= named(sizes | shape | spikes.measure_spikes(motion), name)
    return measured


class SeriesFeatures(ReadyMap):
    kind = "series"
    sizes = ("amplitude", "steady amplitude", "travel", "scatter", "motion about", "size of the")
    plainest = ("amplitude", "irregularity", "period", "spikes in a burst", "mean", "travel", "duration")
    rests_on = dict.fromkeys(
        (
            *rhythm.NAMES,
            "persistence",
            "skew",
            "flatness",
            "steepening",
            *crowd.LIKENESS,
            *spikes.NAMES,
            *random_filters.NAMES,
        ),
        "amplitude",
    )

    def measurements(self, observation: Observation) -> Measurements:
        values, step = evenly_sampled(observation)
        values, names = real_channels(observation, values)
        channels = Channels.of(values)
        if len(names) <= MOST_CHANNELS:
            measured = each_channel(channels, names)
        else:
            mean = Channels.of(values.mean(axis=1, keepdims=True))
            measured = each_channel(mean, [MEAN_CHANNEL]) | named(joint_rhythm(mean, step), MEAN_CHANNEL)
        if len(names) > 1:
            measured |= crowd.in_common_units(channels) | crowd.likeness(channels)
        whole = {
            "recovery from a low": recovery(channels),
            "growth": growth(channels),
            "dying": dying(channels),
            "motion of the crowd": Measurement(float(np.median(channels.amplitudes)), np.inf),
            "duration": duration(observation),
        }
        return measured | joint_rhythm(channels, step) | whole

    def say(self, run: Measurements) -> str:
        return motion_words(run)

    def quoted(self, words: str, names: Sequence[str]) -> list[str]:
        return ["period"] if "period" in names and words.startswith(("periodic", "bursting")) else []

    def blank(self, subjects: int) -> Observation:
        return Observation(np.zeros((rhythm.LEAST_SAMPLES, subjects)))
