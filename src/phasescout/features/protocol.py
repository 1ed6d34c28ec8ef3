"""What a feature map must offer."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from phasescout.base.arrays import Array
from phasescout.observations.observation import Observation
from phasescout.observations.times import on_even_steps


@dataclass(frozen=True)
class Entry:
    """One entry of the vector that a user's own feature map gives."""

    name: str
    scale: float | None = 1.0
    """The change that amounts to a wholly different behaviour; a thousandth of it is put down to noise.
    None: the entry is in the user's units. Infinity: the entry only serves to name the regime."""
    divides: bool = False
    """Whether a boundary may be sought in this entry, inside a regime."""
    quoted: bool = False
    """Whether a description always gives its value."""


@dataclass(frozen=True)
class Features:
    """The features of some runs, as the search and the atlas read them. Arrays have a row for each run."""

    names: list[str]
    values: Array
    noise: Array
    """About one standard error of each value; infinite where the run does not know the feature."""
    trust: Array
    """For each feature: 1 for an order parameter; less for a detail, which must show a boundary that much
    more clearly; 0 if no boundary may rest on it."""
    regimes: Array
    """Numbers for the user's own regimes, which no phase crosses; all 0 if there are none."""
    labels: tuple[str, ...] = ()
    """Each regime's word, if the runs came labelled."""

    def of_runs(self, rows: Array) -> "Features":
        return replace(self, values=self.values[rows], noise=self.noise[rows], regimes=self.regimes[rows])


class FeatureMap(ABC):
    """Turns one observation into a vector, and reads a study's vectors. It learns nothing from them."""

    kind: str
    version = "1"
    """Raised whenever a feature's value changes, so that stored runs are measured again."""

    @abstractmethod
    def __call__(self, observation: Array) -> Array:
        """A vector whose length does not depend on the run's duration."""

    @abstractmethod
    def entries(self, size: int) -> list[Entry]:
        """What each entry of a vector of this length means."""

    def names(self, size: int) -> list[str]:
        return [entry.name for entry in self.entries(size)]

    def measure(self, observation: Observation) -> dict[str, float]:
        """The features by name."""
        values = np.ravel(self(np.asarray(on_even_steps(observation))))
        return dict(zip(self.names(len(values)), values.tolist(), strict=True))

    def regimes(self, features: Array) -> Array:
        """Each run's behaviour in words. Those of a user's own map decide its phases."""
        return np.full(len(features), "")

    def words(self, features: Array, names: Sequence[str]) -> Array:
        """Each run's behaviour in words, which only describe."""
        return self.regimes(features)

    def read(self, features: Array, names: Sequence[str]) -> Features:
        """`features` holds NaN where a run was stored without one."""
        entries = self.entries(features.shape[1])
        scales = np.array([entry.scale or 0.0 for entry in entries])
        noise = np.where(np.isnan(features), np.inf, scales / 1000)
        regimes = np.unique(self.regimes(features), return_inverse=True)[1]
        trust = np.array([entry.divides for entry in entries], float)
        return Features(list(names), np.nan_to_num(features), noise, trust, regimes)

    def quoted(self, words: str, names: Sequence[str]) -> list[str]:
        """The features whose values belong in any description that starts with these words."""
        return [name for name, entry in zip(names, self.entries(len(names)), strict=True) if entry.quoted]

    def is_variety(self, names: Sequence[str]) -> Array:
        """For each feature, whether a long study should seek its rare values."""
        return np.ones(len(names), bool)

    def obscurity(self, names: Sequence[str]) -> Array:
        """Where several features show a boundary, the one with the least of this is named."""
        return np.zeros(len(names))

    def credence(self, names: Sequence[str]) -> Array:
        """How far a gap in each feature is believed to part two coexisting states, from 0 to 1."""
        return np.ones(len(names))

    def describe(self, features: Array, among: Array | None = None) -> str:
        """The commonest words for these runs, and their typical numbers."""
        names = self.names(features.shape[1])
        every = features if among is None else np.concatenate([features, among])
        words = commonest(self.words(every, names)[: len(features)])
        medians = dict(zip(names, np.median(features, axis=0).tolist(), strict=True))
        numbers = ", ".join(f"{name} = {medians[name]:.4g}" for name in self.quoted(words, names))
        return ": ".join(part for part in (words, numbers) if part)


def commonest(words: Array) -> str:
    distinct, counts = np.unique(words, return_counts=True)
    return str(distinct[counts.argmax()])
