"""All that can happen to a study. Applying the same events in the same order gives the same study."""

from dataclasses import dataclass, field

import numpy as np

from phasescout.base.arrays import Array, Arrays

NEW = -1
"""In a column of `originals`: this run repeats no other."""


@dataclass(frozen=True)
class Result:
    """What a study keeps of one run: features, or else the reason why it failed."""

    features: Array | None = None
    reason: str = ""
    digest: str = ""
    """Tells a second copy of the observation from a different one."""
    preview: Array | None = None


@dataclass(frozen=True)
class Planned:
    """The strategy proposed points for the ids from `first` on. Replaces every earlier plan."""

    first: int = 0
    points: Array = field(default_factory=lambda: np.empty((0, 0)))
    originals: Array = field(default_factory=lambda: np.empty(0, np.int64))
    strategy: Arrays = field(default_factory=dict)
    """The strategy's state afterwards."""


@dataclass(frozen=True)
class Asked:
    """Runs were handed out, with the next free ids."""

    points: Array
    originals: Array


@dataclass(frozen=True)
class Told:
    """A run has a result. A later one for the same run replaces it."""

    run: int
    result: Result
    accepted: bool


@dataclass(frozen=True)
class Steered:
    """The user gave `scores` to the runs `anchors`, which left only `accepted` as parents."""

    anchors: Array
    scores: Array
    accepted: Array


Event = Planned | Asked | Told | Steered
