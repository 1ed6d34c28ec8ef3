"""What a feature map must offer."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from phasescout.base.arrays import Array
from phasescout.features.scaling import rescale, spread
from phasescout.observations.observation import Observation
from phasescout.observations.times import on_even_steps


@dataclass(frozen=True)
class Entry:
    """One entry of a feature vector."""

    name: str
    scale: float | None = 1.0
    """The change that amounts to a wholly different behaviour. None: the entry is in the user's units,
    and its spread over the study is taken. Infinity: the entry only serves to name the regime."""
    divides: bool = False
    """Whether a gap in this entry's values divides a regime into two phases."""
    quoted: bool = False
    """Whether a description gives its value."""


class FeatureMap(ABC):
    """Turns one observation into a vector, and reads a study's vectors. It learns nothing from them."""

    kind: str
    version = "1"
    """Raised whenever a feature's value changes, so that stored runs are measured again."""

    def measure(self, observation: Observation) -> dict[str, float]:
        """The features by name."""
        values = np.ravel(self(np.asarray(on_even_steps(observation))))
        return dict(zip(self.names(len(values)), values.tolist(), strict=True))

    @abstractmethod
    def __call__(self, observation: Array) -> Array:
        """A vector whose length does not depend on the run's duration."""

    @abstractmethod
    def entries(self, size: int) -> list[Entry]:
        """What each entry of a vector of this length means."""

    def names(self, size: int) -> list[str]:
        return [entry.name for entry in self.entries(size)]

    def regimes(self, features: Array) -> Array:
        """The qualitative behaviour of each run in words, from coarse to fine: "periodic, period 2".

        All runs are judged together, since some questions (is this amplitude small?) need the others.
        """
        return np.full(len(features), "")

    def coordinates(self, features: Array) -> Array:
        """The features without units: a difference of 1 is a wholly different behaviour."""
        given = np.array([entry.scale or np.nan for entry in self.entries(features.shape[1])])
        return rescale(features, np.where(np.isnan(given), spread(features), given))

    def describe(self, features: Array, among: Array | None = None) -> str:
        """Plain words and typical numbers for the runs of one phase. `among` holds all the study's runs."""
        everything = features if among is None else np.concatenate([features, among])
        regimes, counts = np.unique(self.regimes(everything)[: len(features)], return_counts=True)
        regime = str(regimes[counts.argmax()])
        numbers = ", ".join(self.numbers(features, regime, everything))
        return f"{regime}: {numbers}" if regime and numbers else regime or numbers

    def numbers(self, features: Array, regime: str, among: Array) -> list[str]:
        """The few typical values worth quoting for a phase of this regime."""
        typical = zip(self.entries(features.shape[1]), typical_values(features, among), strict=True)
        return [f"{entry.name} = {quote(value, entry.scale)}" for entry, value in typical if entry.quoted]


def typical_values(features: Array, among: Array) -> Array:
    """The medians, with 0 for those that are negligible beside the study's."""
    medians = np.median(features, axis=0)
    return np.where(np.abs(medians) > 1e-6 * np.quantile(np.abs(among), 0.9, axis=0), medians, 0.0)


def quote(value: float, scale: float | None = None) -> str:
    """Three digits, or two decimals for a number of order one."""
    return f"{value:.3g}" if scale is None else f"{value:.2f}"


def columns(entries: list[Entry], features: Array) -> dict[str, Array]:
    """The leading columns of `features` by name."""
    return {entry.name: features[:, index] for index, entry in enumerate(entries)}
