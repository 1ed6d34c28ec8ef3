"""The feature map for (time, particle, coordinate): x and y, then optionally an angle (a heading or a phase).

It is blind to the particles' order, to shifts, rotations, mirroring and the unit of length, and to the
angle's zero.
"""

import numpy as np

from phasescout.base.arrays import Array
from phasescout.base.errors import InputError
from phasescout.features.checks import real, require_times, settled
from phasescout.features.protocol import Entry, FeatureMap, columns

TIMES = 50
PARTICLES = 256
"""Distances are compared among at most this many particles."""

ENTRIES = [
    Entry("alignment", 1.0, quoted=True),
    Entry("rise of alignment", np.inf),
    Entry("swing of alignment", 0.5),
    Entry("order of angle around the centre", 1.0, quoted=True),
    Entry("alignment with neighbours", 1.0),
    Entry("travel over the swarm's radius", 3.0, divides=True, quoted=True),
    Entry("turnover of angles", 1.0),
    Entry("milling", 1.0, divides=True),
    Entry("clumping", 1.0, divides=True),
    Entry("hollowness", 1.0),
    Entry("chance alignment", np.inf),
]


def unit(vectors: Array) -> Array:
    return vectors / (np.abs(vectors) + 1e-300)


def steady_rise(trace: Array) -> float:
    """The gain from first to last, if the trace climbs all the way; else 0."""
    return float(trace[-1] - trace[0]) if len(trace) > 8 and (np.diff(trace) > 0).mean() > 0.9 else 0.0


def crowding(places: Array, angles: Array) -> tuple[float, float]:
    """In one frame: how unevenly particles have neighbours, and how well they agree with the nearest."""
    stride = int(np.ceil(len(places) / PARTICLES))
    places, angles = places[::stride], angles[::stride]
    distances = np.abs(places[:, None] - places)
    nearest = np.argpartition(distances, min(6, len(places) - 1), axis=1)[:, :7]
    reach = np.take_along_axis(distances, nearest, axis=1).max(axis=1)
    # Spread evenly over a disc of this size, each particle would have its neighbours within `even`.
    even = np.sqrt(2 * np.mean(np.abs(places) ** 2) * (nearest.shape[1] - 1) / len(places))
    return 1 - float(np.median(reach) / (even + 1e-300)), float(np.abs(angles[nearest].mean(axis=1)).mean())


class ParticleFeatures(FeatureMap):
    kind = "particles"

    def __call__(self, observation: Array) -> Array:
        values = real(observation, self.kind, "(time, particle, 2 or 3)", (3,))
        require_times(values, self.kind, 4)
        if values.shape[1] < 3 or values.shape[2] not in (2, 3):
            raise InputError(
                'observes="particles" needs at least three particles, each with x, y and optionally an '
                f"angle in radians, but the observation has shape {values.shape}. "
                "Return (time, particle, 2 or 3)."
            )
        frames = settled(values, TIMES)
        places = (frames[..., 0] + 1j * frames[..., 1]) / (np.abs(frames[..., :2]).max() + 1e-300)
        steps = np.diff(places, axis=0)
        places = places - places.mean(axis=1, keepdims=True)
        radius = np.sqrt(np.mean(np.abs(places) ** 2)) + 1e-300
        headings = unit(steps) * (np.median(np.abs(steps)) * len(steps) > 0.05 * radius)
        angles = np.exp(1j * frames[1:, :, 2]) if values.shape[2] == 3 else headings
        places = places[1:] / radius
        bearings = unit(places)

        alignment = np.abs(angles.mean(axis=1))
        winding = max(np.abs((angles * turn).mean(axis=1)).mean() for turn in (bearings, bearings.conj()))
        travel = np.sqrt(np.median(np.var(places, axis=0)))
        # Pairs, not single angles, so that a common rotation does not count.
        sample = angles[:, :PARTICLES]
        kept = np.abs(sample.conj().T @ sample).mean() / len(sample) if sample.any() else 1.0
        milling = np.abs((headings * bearings.conj()).imag.mean(axis=1)).mean()
        chosen = np.linspace(0, len(places) - 1, 3).astype(int)
        clumping, local = np.mean([crowding(places[frame], angles[frame]) for frame in chosen], axis=0)
        hollowness = np.quantile(np.abs(places), 0.05)
        order = [alignment.mean(), steady_rise(alignment), alignment.std(), winding, local]
        return np.array([*order, travel, 1 - kept, milling, clumping, hollowness, values.shape[1] ** -0.5])

    def entries(self, size: int) -> list[Entry]:
        return ENTRIES

    def regimes(self, features: Array) -> Array:
        run = columns(ENTRIES, features)
        chance, travel = run["chance alignment"], run["travel over the swarm's radius"]
        winding, mixing = run["order of angle around the centre"], run["turnover of angles"] > 0.3
        aligned = (run["alignment"] > np.clip(2.5 * chance, 0.5, 0.8)) | (run["rise of alignment"] > 0.005)
        # Angles that turn over are sampled many times, so that less order stands out from chance.
        wave = winding > np.clip(np.where(mixing, 1.4, 2.5) * chance, 0.1, 0.8)
        cases = {
            "aligned": aligned,
            "active wave around the centre": wave & (travel > 0.05) & (mixing | (winding < 0.6)),
            "wave around the centre that quivers in place": wave & (travel > 0.05),
            "static wave around the centre": wave,
        }
        return np.select(list(cases.values()), list(cases), "disordered")
