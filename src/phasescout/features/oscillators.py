"""The feature map for (time, oscillator) phases in radians."""

from collections.abc import Sequence

import numpy as np
from scipy import fft

from phasescout.base.arrays import Array
from phasescout.features.clusters import CLUSTERS, count_clusters
from phasescout.features.measurement import (
    RESOLUTION,
    UNKNOWN,
    Measurement,
    Measurements,
    average,
    evenly,
    root_average,
    settled,
    swing,
)
from phasescout.features.ready import ReadyMap, duration
from phasescout.features.words.oscillators import oscillator_words
from phasescout.observations.observation import Observation
from phasescout.observations.times import evenly_sampled

TIMES = 128
OSCILLATORS = 128
"""Pairs are compared among at most this many oscillators."""
HARMONICS = {1: "coherence", **{count: f"{count}-cluster order" for count in range(2, 7)}}
THIRDS = {"tightest": 1 / 6, "middle": 1 / 2, "loosest": 5 / 6}
COMPANY = 0.2
"""An oscillator's companions are this share of all: those that stay nearest to it."""
PLAIN_TWIST, CHANCE = 0.2, 8.0
"""Twists are counted if one number of them always holds this share of the power, and this many times an
even share."""
LEAD = 10.0
"""And this many times the power of any other."""


def angular_order(rotors: Array) -> Measurements:
    """Daido's order parameters of (time, unit) points on the unit circle, and how the first two swing."""
    measured, power = {}, np.ones_like(rotors)
    for count, name in HARMONICS.items():
        power = power * rotors
        order = np.abs(power.mean(axis=1))
        # A high harmonic magnifies every small change in a cluster's width.
        measured[name] = average(order, RESOLUTION * count)
        if count <= 2:
            measured[f"swing of {name}"] = swing(order)
    return measured


def pair_order(rotors: Array) -> Measurements:
    """How pairs keep their phase difference, and how near each oscillator's companions stay."""
    rotors = evenly(rotors.T, OSCILLATORS).T
    times, count = rotors.shape
    pairs = rotors.conj().T @ rotors / times
    others = ~np.eye(count, dtype=bool)
    locking, chance = np.abs(pairs[others]), 0.3 / np.sqrt(count * times)
    measured = {
        "locking of pairs": Measurement(float(locking.mean()), RESOLUTION + chance),
        "slip of pairs": Measurement(
            float(np.sqrt(np.mean(np.abs(1 - locking**2)))), 2 * RESOLUTION + chance
        ),
        "share of pairs in step": Measurement(
            float(np.mean(pairs.real[others].clip(0) ** 16)), 2 * RESOLUTION
        ),
    }
    measured[CLUSTERS] = count_clusters(np.sqrt(np.abs(1 - pairs.real) / 2), fewest=2)
    company = max(2, round(COMPANY * count))
    members = np.zeros((count, count))
    np.put_along_axis(members, np.argpartition(-pairs.real, company - 1, axis=1)[:, :company], 1 / company, 1)
    spreads = np.abs(1 - np.abs(rotors @ members.T) ** 2)
    ranked = np.argsort(spreads.mean(axis=0))
    for word, place in THIRDS.items():
        nearby = ranked[max(int((place - 1 / 12) * count), 0) : int((place + 1 / 12) * count) + 1]
        measured[f"spread in the {word} third"] = root_average(spreads[:, nearby].mean(axis=1))
        measured[f"swing of the {word} third"] = root_average(np.sqrt(spreads[:, nearby]).var(axis=0))
    return measured


def turning(values: Array) -> Measurements:
    """From successive samples. The sine and cosine of the advance pass smoothly through aliasing."""
    rotors = np.exp(1j * values[len(values) // 2 :][-TIMES:])
    advances = rotors[1:] * rotors[:-1].conj() if len(rotors) > 1 else rotors * rotors.conj()
    common = advances.mean(axis=1)
    relative = advances * np.exp(-1j * np.angle(common))[:, None]
    return {
        "sine of the advance": average(common.imag, RESOLUTION / 4),
        "cosine of the advance": average(common.real),
        "scatter of advances": root_average(np.abs(1 - np.abs(common) ** 2), RESOLUTION / 4),
        "scatter of mean rates": root_average(np.abs(relative.mean(axis=0).imag) ** 2, RESOLUTION / 4),
        "swing of the advance": swing(common, RESOLUTION / 4),
    }


def along_the_row(rotors: Array) -> Measurements:
    """Where the oscillators stand on a ring or a line, these see waves."""
    links = rotors[:, 1:] * rotors[:, :-1].conj()
    power = np.abs(fft.fft(evenly(rotors, TIMES // 8)) / rotors.shape[1]) ** 2
    strongest = int(power.mean(axis=0).argmax())
    # Two groups that stand side by side have some power in a twist too, but as much in its reverse.
    rival = np.delete(power.mean(axis=0), strongest).max(initial=0)
    is_plain = power[:, strongest].min() > max(PLAIN_TWIST, CHANCE / rotors.shape[1], LEAD * rival)
    return {
        "order of a twist": root_average(np.sqrt((power[:, 1:] ** 2).sum(axis=1)), 3 * RESOLUTION),
        "twists": Measurement(min(strongest, rotors.shape[1] - strongest), RESOLUTION)
        if is_plain
        else UNKNOWN,
        "order of neighbours": average(np.abs(links.mean(axis=1))),
        "agreement of neighbours": average(links.real.mean(axis=1)),
    }


class OscillatorFeatures(ReadyMap):
    kind = "phases"
    plainest = (
        "coherence",
        CLUSTERS,
        "twists",
        "swing of coherence",
        "2-cluster order",
        "3-cluster order",
        "4-cluster order",
        "locking of pairs",
    )

    landmarks = (
        "coherence",
        "slip of pairs",
        "spread in the",
        "swing of coherence",
        "2-cluster",
        "3-cluster",
        "4-cluster",
        CLUSTERS,
        "order of a twist",
        "twists",
    )
    details = (
        "swing of the",
        "5-cluster",
        "6-cluster",
        "order of neighbours",
        "cosine",
        "scatter of advances",
    )

    def measurements(self, observation: Observation) -> Measurements:
        phases, _ = evenly_sampled(observation)
        rotors = np.exp(1j * settled(phases, TIMES).astype(float))
        whole = {"oscillators": Measurement(phases.shape[1], np.inf), "duration": duration(observation)}
        return angular_order(rotors) | pair_order(rotors) | turning(phases) | along_the_row(rotors) | whole

    def is_variety(self, names: Sequence[str]) -> Array:
        """Who is coherent, and how steadily. One pattern comes at endless speeds, angles and orders."""
        return np.array(["coherence" in name or name.endswith("third") for name in names])

    def say(self, run: Measurements) -> str:
        return oscillator_words(run)

    def quoted(self, words: str, names: Sequence[str]) -> list[str]:
        return ["coherence"] if "coherence" in names and words != "incoherent" else []

    def blank(self, subjects: int) -> Observation:
        return Observation(np.zeros((4, 2)))
