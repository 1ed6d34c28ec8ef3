"""The feature map for (time, particle, coordinate): positions, then optionally a heading or a phase."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from phasescout.base.arrays import Array
from phasescout.features.clusters import CLUSTERS, MOST_UNITS, count_clusters
from phasescout.features.measurement import (
    RESOLUTION,
    TINY,
    UNKNOWN,
    Measurement,
    Measurements,
    average,
    evenly,
    for_words,
    root_average,
    settled,
    swing,
)
from phasescout.features.oscillators import angular_order
from phasescout.features.ready import ReadyMap, duration
from phasescout.features.words.particles import particle_words
from phasescout.observations.observation import Observation
from phasescout.observations.particles import unwrapped
from phasescout.observations.times import on_even_steps

TIMES = 48
FRAMES = 6
"""Neighbours are sought in this many."""
ASKED = 96
"""Particles whose neighbours are sought, in each such frame."""
NEIGHBOURS = 6
STILL = 0.01
"""In spacings a frame. Slower particles have no heading of their own."""
COINCIDENT = 1e-6
"""Of the largest coordinate. Particles that have merged count as this far apart, so speeds stay finite."""


def lengths(vectors: Array) -> Array:
    return np.sqrt(np.einsum("...i,...i->...", vectors, vectors))


def in_plane(vectors: Array) -> Array:
    """The first two coordinates, as a complex number."""
    return vectors[..., 0] + 1j * (vectors[..., 1] if vectors.shape[-1] > 1 else 0)


def neighbourhood(places: Array, angles: Array, box: Array) -> Array:
    """In one frame: the neighbours' distance, and then `NEIGHBOURHOOD`."""
    asked = evenly(np.arange(len(places)), ASKED)
    coordinates = np.ascontiguousarray(places.T)
    offsets = coordinates[:, None] - coordinates[:, asked, None]
    for along, side in zip(offsets, box, strict=True):
        if np.isfinite(side):
            along -= side * np.rint(along / side)
    distances = np.einsum("ijk,ijk->jk", offsets, offsets)
    distances[np.arange(len(asked)), asked] = np.inf
    count = min(NEIGHBOURS, len(places) - 1)
    rows, nearest = np.arange(len(asked))[:, None], np.argpartition(distances, count - 1, axis=1)[:, :count]
    near = np.sqrt(distances[rows, nearest])
    reach = near.mean(axis=1) + TINY
    bonds = np.exp(6j * np.angle(in_plane(np.moveaxis(offsets[:, rows, nearest], 0, -1))))
    agreement = angles[nearest] * angles[asked, None].conj()
    spacing = [reach.mean(), reach.std() / reach.mean(), near.min(axis=1).mean() / reach.mean()]
    order = [
        agreement.real.mean(),
        (agreement**2).real.mean(),
        np.abs(bonds.mean(axis=1)).mean(),
        abs(bonds.mean()),
    ]
    return np.array([*spacing, *order])


NEIGHBOURHOOD = (
    *("clumping", "nearness of the nearest", "alignment with neighbours", "nematic order of neighbours"),
    *("local sixfold order", "sixfold order"),
)
WAVES = ("longest wave of density", "strongest wave of density")


def waves_of_density(places: Array, box: Array) -> Measurements:
    """Frames far apart in time hide a periodic box, so where none is known the places visited stand in."""
    sides = np.where(np.isfinite(box), box, np.ptp(places, axis=(0, 1)).max() + TINY)
    turns = np.array([each for each in product(range(-2, 3), repeat=len(box)) if each > (0,) * len(box)])
    waves = np.abs(np.exp(2j * np.pi * evenly(places, 2 * FRAMES) / sides @ turns.T).mean(axis=1)) ** 2
    traces = waves[:, np.abs(turns).sum(axis=1) == 1].mean(axis=1), np.sqrt((waves**2).sum(axis=1))
    return dict(zip(WAVES, map(root_average, traces), strict=True))


def arrangement(places: Array, angles: Array, box: Array, radius: Array) -> Measurements:
    """About the swarm's centre. A periodic box has none."""
    central = ("order of angle around the centre", "hollowness", "elongation")
    if np.isfinite(box).all():
        return dict.fromkeys(central, UNKNOWN)
    offsets = in_plane(places - places.mean(axis=1, keepdims=True)) / radius[:, None]
    bearings = offsets / (np.abs(offsets) + TINY)
    windings = [np.abs((angles * turn).mean(axis=1)) for turn in (bearings, bearings.conj())]
    shapes = np.hypot(*windings), np.abs(offsets).mean(axis=1), np.abs((offsets**2).mean(axis=1))
    return dict(zip(central, map(average, shapes), strict=True))


def clusters(places: Array, box: Array, extent: float) -> Measurement:
    """In one frame."""
    sample = evenly(places, MOST_UNITS)
    offsets = np.abs(sample[:, None] - sample)
    return count_clusters(lengths(np.minimum(offsets, box - offsets)) / (extent + TINY), fewest=1)


def motion(paths: Array, velocities: Array, spacing: float) -> Measurements:
    """Lengths are counted in spacings of neighbours, so that they vanish with the motion."""
    speeds, relative = lengths(velocities), paths - paths.mean(axis=1, keepdims=True)
    headings = velocities / np.hypot(speeds, STILL * spacing)[..., None]
    bearings = in_plane(relative[1:]) / (lengths(relative[1:]) + TINY)
    tensor = headings.swapaxes(1, 2) @ headings / headings.shape[1]
    traceless = (
        tensor - np.eye(tensor.shape[1]) * np.trace(tensor, axis1=1, axis2=2)[:, None, None] / tensor.shape[1]
    )
    wandering = np.sqrt(relative.var(axis=0).sum(axis=-1)) / spacing
    blur = max(0.0, 1 - speeds.mean() / (3 * STILL * spacing))
    return {
        "speed": average(speeds.mean(axis=1) / spacing, RESOLUTION / 8),
        "scatter of speeds": average(speeds.std(axis=1) / spacing, RESOLUTION / 8),
        "speed of the centre": average(lengths(velocities.mean(axis=1)) / spacing, RESOLUTION / 8),
        "wandering": average(np.log1p(wandering), 2 * RESOLUTION),
        "alignment of motion": average(lengths(headings.mean(axis=1))).blurred(blur),
        "nematic order of motion": average(np.sqrt(2 * (traceless**2).sum(axis=(1, 2)))).blurred(blur),
        "milling": average(np.abs((in_plane(headings) * bearings.conj()).imag.mean(axis=1))).blurred(blur),
        "circling": average(np.abs((in_plane(headings) * bearings.conj()).imag).mean(axis=1)).blurred(blur),
    }


def turnover(angles: Array) -> Measurement:
    """Of pairs of angles, so that a common rotation does not count."""
    sample = evenly(angles.T, ASKED).T
    kept = (np.abs(sample.conj().T @ sample / len(sample)) ** 2).mean(axis=1)
    sizes = (np.abs(sample) ** 2).mean(axis=0)
    return root_average(sizes * sizes.mean() - kept)


class ParticleFeatures(ReadyMap):
    kind = "particles"
    plainest = (
        "alignment",
        "nematic order",
        "order of angle around the centre",
        "milling",
        "speed",
        CLUSTERS,
        "clumping",
    )

    landmarks = (
        "alignment",
        "nematic order",
        "order of angle",
        "milling",
        "speed",
        "turnover",
        CLUSTERS,
        *WAVES,
    )
    details = (
        "3-fold",
        "4-fold",
        "radius",
        "swing of",
        "spacing",
        "scatter",
        "circling",
        "hollowness",
        "nearness",
    )

    def measurements(self, observation: Observation) -> Measurements:
        observation = on_even_steps(observation)
        values, dimensions = observation.values, observation.dimensions or 2
        rows = settled(np.arange(len(values)), TIMES).clip(min=min(1, len(values) - 1))
        paths = unwrapped(observation)
        unit = np.abs(paths).max() + TINY
        velocities = (paths[rows] - paths[rows - 1]) / unit
        paths, places = paths[np.r_[rows[0], rows]] / unit, values[rows, :, :dimensions] / unit
        box = np.array(observation.box or (np.inf,) * dimensions) / unit
        radius = np.sqrt(places.var(axis=1).sum(axis=-1)) + TINY
        if values.shape[2] > dimensions:
            angles = np.exp(1j * values[rows, :, dimensions].astype(float))
            pointing = 1.0
        else:
            least = STILL * radius.mean() / values.shape[1] ** (1 / dimensions)
            headings = velocities / np.hypot(lengths(velocities), least)[..., None]
            angles, pointing = in_plane(headings), lengths(headings).mean()

        frames = evenly(np.arange(len(rows)), FRAMES)
        spacing, *local = np.transpose([neighbourhood(places[at], angles[at], box) for at in frames])
        order, moves = angular_order(angles), motion(paths, velocities, max(spacing.mean(), COINCIDENT))
        if values.shape[2] == dimensions == 3:  # a heading in space is more than its angle in the plane
            order["coherence"] = moves["alignment of motion"]
            order["2-cluster order"] = moves["nematic order of motion"]
        return {
            "alignment": order["coherence"],
            "swing of alignment": order["swing of coherence"],
            "nematic order": order["2-cluster order"],
            "swing of nematic order": order["swing of 2-cluster order"],
            **{f"{count}-fold order of angles": order[f"{count}-cluster order"] for count in (3, 4)},
            "turnover of angles": turnover(angles).blurred(1 - pointing),
            **dict(zip(NEIGHBOURHOOD, (average(trace, 0.01) for trace in local), strict=True)),
            **arrangement(places, angles, box, radius),
            **waves_of_density(places, box),
            CLUSTERS: clusters(places[-1], box, np.ptp(values[[0, -1], :, :dimensions] / unit, axis=1).max()),
            **moves,
            "radius": average(radius, radius.mean() / 100).times(unit),
            "swing of radius": swing(radius / radius.mean()),
            "spacing over radius": average(spacing / radius[frames], 0.01),
            **for_words({"particles": values.shape[1], "share with an angle": pointing}),
            "duration": duration(observation),
        }

    def say(self, run: Measurements) -> str:
        return particle_words(run)

    def quoted(self, words: str, names: Sequence[str]) -> list[str]:
        return ["alignment"] if "alignment" in names and words.endswith("aligned") else []

    def blank(self, subjects: int) -> Observation:
        return Observation(np.zeros((4, 3, 2)))


class SpatialParticleFeatures(ParticleFeatures):
    kind = "particles3d"

    def blank(self, subjects: int) -> Observation:
        return Observation(np.zeros((4, 3, 3)))
