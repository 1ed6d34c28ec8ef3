"""The feature maps for fields, for snapshots with no order in time, and for single images."""

from collections.abc import Sequence

import numpy as np

from phasescout.base.arrays import Array
from phasescout.features import random_filters
from phasescout.features.field import change, structure
from phasescout.features.field.states import holds_states, measure_states
from phasescout.features.measurement import (
    TINY,
    UNKNOWN,
    Measurements,
    average,
    evenly,
    named,
    root_average,
    swing,
)
from phasescout.features.ready import FAINT, ReadyMap, duration
from phasescout.features.series.channels import ROUNDING
from phasescout.features.words.field import pattern_words
from phasescout.observations.fields import LEAST_CELLS, as_species, species_names
from phasescout.observations.observation import Observation
from phasescout.observations.times import evenly_sampled, on_even_steps

TIMES = 32
PATTERN_CELLS = 16_384
"""Patterns are measured in as many frames as hold this many cells, and in at least one."""
STALLED = 25 * ROUNDING
"""Diffusion in single precision stops at a contrast of several roundings."""
MOST_SPECIES = 6
MOST_SIDE = {1: 4096, 2: 256, 3: 48}
"""By the number of axes. Of a larger grid, patterns are measured in the middle, at full resolution."""


def middle_of(frames: Array) -> Array:
    most = MOST_SIDE[frames.ndim - 1]
    return frames[:, *(slice(max(size - most, 0) // 2, (size + most) // 2) for size in frames.shape[1:])]


def in_frames(frames: Array, resolution: float) -> Measurements:
    """What single frames show, averaged over the frames."""
    flat = frames.reshape(len(frames), -1)
    means, variances = flat.mean(axis=1), flat.var(axis=1)
    part = middle_of(frames)
    part = evenly(part[::-1], max(PATTERN_CELLS // part[0].size, 1))[::-1]
    pattern = part - part.mean(axis=tuple(range(1, part.ndim)), keepdims=True)
    shapes, peaked = structure.measure_structure(pattern)
    # One frame cannot show how it would differ from the next, so its own cells must.
    chance = (
        np.sqrt(variances.mean() * peaked.mean() / 4) / np.sqrt(flat.shape[1]) ** 0.5
        if len(flat) == 1
        else 0.0
    )
    least = max(resolution, chance / 4)
    peaks = peaked * (np.abs(pattern) ** 2).reshape(len(part), -1).mean(axis=1)
    return {
        "mean": average(means.real, least),
        "size of the mean": root_average(np.abs(means) ** 2, least),
        "swing of the mean": swing(means, least),
        "contrast": root_average(variances, least),
        "contrast in peaks": root_average(peaks, least).blurred(0.02 * np.sqrt(peaks.mean())),
        **shapes,
    }


class FieldFeatures(ReadyMap):
    kind = "field"
    landmarks = ("contrast", "swing in time", "order of states", "size of the mean", "change beyond")
    details = (
        *(
            "correlation over 2",
            "correlation over 4",
            "breadth",
            "flatness",
            "square order",
            "number of states",
        ),
        *("step in time", "relative", *change.RHYTHM, *random_filters.NAMES),
    )
    sizes = ("size of the mean", "swing of the mean", "contrast", *change.SIZES)
    plainest = (
        "contrast",
        "size of the mean",
        "mean",
        "swing in time",
        "wavelength in cells",
        "long-range order",
        "spots less holes",
    )
    rests_on = dict.fromkeys(structure.SHAPES, "contrast") | dict.fromkeys(change.SHAPES, "swing in time")

    def measurements(self, observation: Observation) -> Measurements:
        even = on_even_steps(observation)
        species, step = as_species(even).swapaxes(0, 1), evenly_sampled(even)[1]
        measured: Measurements = {}
        for name, run in list(zip(species_names(observation), species, strict=True))[:MOST_SPECIES]:
            late = run[len(run) // 2 :] if self.kind == "field" and len(run) > 3 else run
            late = late.astype(complex if late.dtype.kind == "c" else float)
            own = self._one_species(late, step)
            # The run's range includes its start, and so tells a faded pattern from a faint one.
            reach = float(np.ptp(run.real * 1.0)) + STALLED * float(np.abs(late).max()) / FAINT + TINY
            own["relative contrast"] = own["contrast"].times(1 / reach).blurred(FAINT)
            own["relative swing"] = own.get("swing in time", UNKNOWN).times(1 / reach).blurred(FAINT)
            measured |= named(own, name)
            if late.dtype.kind == "c":
                moduli = np.abs(evenly(late, TIMES)).reshape(min(len(late), TIMES), -1)
                depth = average(moduli.min(axis=1) / (moduli.mean(axis=1) + TINY), 0.01)
                measured |= named(
                    self._one_species(np.abs(late), step) | {"lowest value": depth}, f"|{name or 'A'}|"
                )
        return measured | ({"duration": duration(observation)} if self.kind == "field" else {})

    def _one_species(self, late: Array, step: float) -> Measurements:
        frames = late[:: -int(np.ceil(len(late) / TIMES))][::-1]
        unit = np.abs(frames).max() + TINY
        # Among discrete states, a rare event is not told from none.
        is_discrete = holds_states(frames)
        resolution = 1 / unit / np.sqrt(frames.size) if is_discrete else ROUNDING
        measured = in_frames(frames / unit, min(resolution, 1.0))
        patches, blur = (
            middle_of(frames)[-4:].real,
            0.0 if is_discrete else 2 * structure.white_share(measured),
        )
        if self.kind == "field":
            measured |= change.measure_change(
                middle_of(late) / unit, middle_of(frames) / unit, step, min(resolution, 1.0), is_discrete
            )
            measured |= change.what_is_left(frames / unit)
            # Patches that come and go percolate at some density in any field, with no change of its state.
            moving = measured["swing in time"].value / (measured["contrast"].value + TINY)
            patches, blur = patches[-1:], blur + moving
        largest = structure.largest_patches(patches)
        measured |= {
            name: UNKNOWN if frames.ndim == 2 else each.blurred(blur) for name, each in largest.items()
        }
        in_units = {
            name: each.times(unit)
            for name, each in measured.items()
            if name == "mean" or name.startswith(self.sizes)
        }
        return measured | in_units | measure_states(frames)

    def say(self, run: Measurements) -> str:
        return pattern_words(run)

    def quoted(self, words: str, names: Sequence[str]) -> list[str]:
        if not words.startswith(("uniform", "spots", "holes", "stripes", "stationary", "travelling")):
            return []
        wanted = "mean" if words.startswith("uniform") else "wavelength in cells"
        return [name for name in names if name == wanted or name.startswith(f"{wanted} of ")][:1]

    def blank(self, subjects: int) -> Observation:
        return Observation(np.zeros((2, LEAST_CELLS, subjects)), species_axis=2)


class SnapshotFeatures(FieldFeatures):
    kind = "snapshots"


class ImageFeatures(FieldFeatures):
    kind = "image"

    def blank(self, subjects: int) -> Observation:
        return Observation(np.zeros((subjects, LEAST_CELLS, LEAST_CELLS)), species_axis=0)
