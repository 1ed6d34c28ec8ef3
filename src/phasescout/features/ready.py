"""What the ready feature maps share: features with their noise, and words that decide nothing."""

import math
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import Any, ClassVar

import numpy as np

from phasescout.base.arrays import Array
from phasescout.base.errors import InputError
from phasescout.base.threads import one_thread
from phasescout.features.measurement import TINY, Measurement, Measurements, for_words
from phasescout.features.protocol import Entry, FeatureMap, Features
from phasescout.features.vector import VectorFeatures
from phasescout.observations.objects import as_observation
from phasescout.observations.observation import Observation

NOISE = " ±"
"""A feature's noise is stored under the feature's name with this ending."""
NOT_KNOWN = -1.0
"""Stored in place of an infinite noise."""
SOLVER_ERROR = 1e-3
"""Of a quantity's size: the default tolerance of the common solvers."""
FAINT = 5 * SOLVER_ERROR
"""Motion or contrast below this share of its quantity's size has no shape of its own."""
SMALLEST_SIZE = 0.03
"""Of the study's. A quantity that has died out is judged as if it were this large."""
DETAIL, LANDMARK = 0.4, 2.0
"""The trust in a detail, and in a landmark."""
MOST_SUBJECTS = 25
REMEMBERED = 2048
"""Runs whose words are kept. A search asks again and again about much the same thousand."""
TIMED = "has times"
"""The feature that is 0 where periods and durations count samples."""


class ReadyMap(FeatureMap):
    """A feature is called "amplitude of prey": a quantity, and the subject (a channel or species) if any."""

    version = "4"
    sizes: ClassVar[tuple[str, ...]] = ()
    """The quantities in their subject's unit, other than its mean."""
    landmarks: ClassVar[tuple[str, ...]] = ()
    """The quantities that are zero, or have one value, throughout a whole class of behaviour."""
    details: ClassVar[tuple[str, ...]] = ()
    """The quantities that can change quickly with no change of phase, as an estimate or a waveform can."""
    rests_on: ClassVar[Mapping[str, str]] = {}
    """For each quantity that is a shape, the size without which it means nothing."""

    plainest: ClassVar[tuple[str, ...]] = ()
    """The quantities that a reader knows best, in that order."""

    @abstractmethod
    def measurements(self, observation: Observation) -> Measurements: ...

    @abstractmethod
    def say(self, run: Measurements) -> str:
        """The terms of art whose tests this run passes."""

    @abstractmethod
    def blank(self, subjects: int) -> Any:
        """Some observation of this kind."""

    def __call__(self, observation: Any) -> Array:
        return np.array(list(self.measure(as_observation(observation, self.kind)).values()))

    @one_thread()
    def measure(self, observation: Observation) -> dict[str, float]:
        if observation.kind == "vector":
            return VectorFeatures().measure(observation)
        is_timed = observation.times is not None or self.kind == "events"
        with np.errstate(all="ignore"):
            measured = self.measurements(observation) | for_words({TIMED: is_timed})
        values, noise = {}, {}
        for name, (value, error) in measured.items():
            is_known = math.isfinite(value)
            values[name] = float(value) if is_known else 0.0
            noise[name + NOISE] = float(error) if is_known and math.isfinite(error) else NOT_KNOWN
        return values | noise

    def entries(self, size: int) -> list[Entry]:
        for subjects in range(1, MOST_SUBJECTS + 1):
            if len(names := _names(type(self), subjects)) == size:
                return [Entry(name, None, divides=True) for name in names]
        raise InputError(f'{size} numbers are not the features of observes="{self.kind}".')

    def regimes(self, features: Array) -> Array:
        return self.words(features, self.names(features.shape[1]))

    def words(self, features: Array, names: Sequence[str]) -> Array:
        """A run that was stored with another map's features has none."""
        plain, values, noise = _apart(features, names)
        has_noise = np.isin([name + NOISE for name in plain], names)
        plain, values, noise = np.array(plain)[has_noise].tolist(), values[:, has_noise], noise[:, has_noise]
        runs, known = np.stack([values, noise], axis=1), tuple(plain)
        is_whole = (np.isnan(values).sum(axis=1) == 0) & bool(known)
        return np.array(
            [
                _said(self, known, run.tobytes()) if whole else ""
                for run, whole in zip(runs, is_whole, strict=True)
            ],
            str,
        )

    def quoted(self, words: str, names: Sequence[str]) -> list[str]:
        return []

    def obscurity(self, names: Sequence[str]) -> Array:
        def rank(name: str) -> int:
            known = (
                at for at, each in enumerate(self.plainest) if name == each or name.startswith(f"{each} of ")
            )
            return next(known, len(self.plainest) + ("random" in name))

        return np.array([rank(name) for name in names])

    def credence(self, names: Sequence[str]) -> Array:
        """An elaborate estimate can jump by itself, and so needs another to agree."""
        return np.where(self.obscurity(names) < len(self.plainest), 1.0, 0.5)

    def read(self, features: Array, names: Sequence[str]) -> Features:
        """Adds the noise that only the whole study can tell: how small a motion is too small to count."""
        plain, values, noise = _apart(features, names)
        values, is_common = np.nan_to_num(values), _in_most_runs(values)
        columns = dict(zip(plain, values.T, strict=True))
        subjects = [
            name.removeprefix("mean") for name in plain if name == "mean" or name.startswith("mean of ")
        ]
        scales = {subject: self._scale(columns, subject) for subject in subjects}
        for column, name in enumerate(plain if subjects else ()):
            own = max((each for each in subjects if name.endswith(each)), key=len, default=None)
            quantity, concerned = (name, subjects) if own is None else (name.removesuffix(own), [own])
            if quantity == "mean" or quantity.startswith(self.sizes):
                added = SOLVER_ERROR * np.max([scales[each] for each in concerned], axis=0)
            elif size := self.rests_on.get(quantity):
                loudness = np.max(
                    [columns.get(size + each, 0.0) / scales[each] for each in concerned], axis=0
                )
                added = (1 + np.abs(values[:, column])) / (1 + np.minimum(loudness / FAINT, 1e9) ** 2)
            else:
                continue
            noise[:, column] = np.hypot(noise[:, column], added)
        trust = np.array(
            [
                DETAIL
                if name.startswith(self.details)
                else LANDMARK
                if name.startswith(self.landmarks)
                else 1.0
                for name in plain
            ]
        )
        return Features(plain, values, noise, trust * is_common, np.zeros(len(values), int))

    def _scale(self, columns: Mapping[str, Array], subject: str) -> Array:
        """Each run's own size, but no more than the study's spread, which an offset leaves alone."""
        means = columns["mean" + subject]
        sizes = (columns.get(size + subject, 0 * means) for size in set(self.rests_on.values()))
        motion = np.max([0 * means, *sizes], axis=0)
        spread = max(np.ptp(np.quantile(means, [0.02, 0.98])), np.quantile(motion, 0.98), TINY)
        return np.clip(np.abs(means) + motion, SMALLEST_SIZE * spread, spread)


@lru_cache(maxsize=REMEMBERED)
def _said(ready: ReadyMap, names: tuple[str, ...], run: bytes) -> str:
    """`run` holds the values and then their noise."""
    values, noise = np.frombuffer(run).reshape(2, -1).tolist()
    return ready.say(dict(zip(names, map(Measurement, values, noise), strict=True)))


@cache
def _names(kind: type[ReadyMap], subjects: int) -> list[str]:
    ready = kind()
    return list(ready.measure(as_observation(ready.blank(subjects), ready.kind)))


def _apart(features: Array, names: Sequence[str]) -> tuple[list[str], Array, Array]:
    """The names, values and noise of the features proper."""
    place = {name: column for column, name in enumerate(names)}
    plain = [name for name in names if not (name.endswith(NOISE) and name.removesuffix(NOISE) in place)]
    values = features[:, [place[name] for name in plain]].astype(float)
    noise = np.zeros_like(values)
    noisy = [column for column, name in enumerate(plain) if name + NOISE in place]
    stored = features[:, [place[plain[column] + NOISE] for column in noisy]]
    noise[:, noisy], is_bare = np.nan_to_num(stored), np.isnan(stored)
    # A run from a map that stored no noise is taken to have that of the others.
    for at in np.flatnonzero(is_bare.any(axis=0) & (stored > 0).any(axis=0)):
        noise[is_bare[:, at], noisy[at]] = np.median(stored[stored[:, at] > 0, at])
    noise[(noise == NOT_KNOWN) | np.isnan(values)] = np.inf
    return plain, values, noise


def _in_most_runs(values: Array) -> Array:
    """Runs without observations keep an older map's features. Where a study holds both sorts, those of the
    smaller sort would only part old runs from new. At a tie the last run decides."""
    is_measured = ~np.isnan(values)
    return 2 * is_measured.sum(axis=0) + is_measured[-1:].sum(axis=0) > len(values)


def duration(observation: Observation) -> Measurement:
    """It tells a run that stopped itself from one that went on to the end."""
    times = observation.times
    length = float(len(observation.values) if times is None else times[-1] - times[0])
    return Measurement(length, length / max(len(observation.values), 100))
