"""From what a run gave to its result: named features, and the observation to keep.

The readers of observations are imported when they are needed. The paper's searches need none, and a job
of the workflow pays for, and is rerun for a change in, every module that it imports.
"""

from __future__ import annotations

import copy
import os
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import is_dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from phasescout.base.errors import InputError
from phasescout.observations.guess import Guess, agreed_clock
from phasescout.strategies.library import numbered
from phasescout.study.events import Layout
from phasescout.study.keeping import (
    NOTHING,
    Kept,
    Source,
    is_bare_array,
    keep,
    keep_array,
    keep_file,
    observation_in,
    source_in,
)
from phasescout.study.results import Result, digest_of, failure, numbered_layout
from phasescout.study.shapes import Shape, fitted

if TYPE_CHECKING:
    from phasescout.features.protocol import FeatureMap
    from phasescout.observations.intake import Intake
    from phasescout.observations.observation import Observation

Observes = str | Callable[[Any], Any]
"""A kind of observation, a `FeatureMap`, or the user's own function."""


class Context(NamedTuple):
    """All that the study's other runs say of how to read the next one."""

    usual: Shape | None
    guesses: Counter[Guess]
    intake: Intake


class Measurer:
    def __init__(self, observes: Observes, keep_mb: float) -> None:
        self.observes, self.keep_mb = observes, keep_mb
        is_function = callable(observes) and not hasattr(observes, "kind")
        self.kind = "custom" if is_function else self.feature_map.kind
        self.version = "" if self.kind == "custom" else self.feature_map.version

    @cached_property
    def _intake(self) -> Intake:
        from phasescout.observations.intake import Intake

        return Intake(self.kind)

    @cached_property
    def feature_map(self) -> FeatureMap:
        from phasescout.features.table import feature_map

        return feature_map(self.observes)

    def context(self, usual: Shape | None, guesses: Counter[Guess]) -> Context:
        return Context(usual, guesses.copy(), self._intake.silent_copy())

    def within(self, context: Context) -> Measurer:
        """One for a single run, which leaves its notes in the context's intake."""
        measurer = copy.copy(self)
        measurer._intake = context.intake
        return measurer

    def learn(self, context: Context) -> None:
        """Take in, and point out, what was noted of a run that was measured `within` it."""
        self._intake.join(context.intake)

    def measure(
        self, returned: Any, usual: Shape | None, guesses: Counter[Guess], file: Path | None
    ) -> Result:
        """NaN or infinity gives a failure; what the feature map cannot take raises `InputError`.

        The user's own function gets what the model returned, and may know what to do with NaN.
        `usual` is the shape of the study's other runs, and `guesses` theirs at a column of times.
        """
        if isinstance(returned, os.PathLike) and self.kind != "custom":
            from phasescout.observations.files import read_observation

            file = Path(returned)
            returned = read_observation(file, self.kind)
        if self.kind == "custom" and file is None:
            kept, digest = self._as_it_is(returned)  # before the function can alter it
            result = self._by_function(returned, None, usual)
            result.kept, result.digest = kept, digest or _digest_of_features(result)
            return result
        from phasescout.observations.objects import RunFailed

        try:
            observation = self._intake(returned)
        except RunFailed as error:
            kept = keep(error.observation, file, self.keep_mb)
            return failure(error.reason, None, _digest(error.observation), kept)
        kept = keep(observation, file, self.keep_mb)
        guesses = guesses + Counter([observation.guess]) if observation.guess else guesses
        result = self._of_observation(observation, usual, guesses, file is not None)
        result.kept = kept
        return result

    def of_kept(self, kept: Kept, usual: Shape | None, guesses: Counter[Guess]) -> Result:
        """From its observation, or else its file. A run that the features cannot take fails."""
        from phasescout.observations.objects import RunFailed

        try:
            if kept.observation is None:
                return self._of_source(source_in(kept.source or b""), usual, guesses)
            return self._again(observation_in(kept.observation), usual, guesses, kept.source is not None)
        except (InputError, RunFailed) as error:
            return failure(str(error), Layout(self.version))
        except Exception as error:
            return failure(f"{type(error).__name__}: {error}", Layout(self.version))

    def _again(
        self, observation: Observation, usual: Shape | None, guesses: Counter[Guess], from_file: bool
    ) -> Result:
        """Of a kept observation, which may have been read for another feature map. Raises what this does."""
        if self.kind == "custom" and not from_file:
            return self._by_function(observation.as_returned(), None, usual)
        observation = self._intake(observation)
        if observation.guess and not any(each.columns == observation.guess.columns for each in guesses):
            guesses = Counter([observation.guess])
        return self._of_observation(observation, usual, guesses, from_file)

    def _of_source(self, source: Source, usual: Shape | None, guesses: Counter[Guess]) -> Result:
        """Of a kept file that was never read as an observation. Raises what the reader or the features do."""
        from tempfile import TemporaryDirectory

        from phasescout.observations.files import read_observation

        if source.content is None:
            raise InputError(f"{source.name} was larger than keep_mb, and was not kept.")
        with TemporaryDirectory() as folder:
            (copy := Path(folder, Path(source.name).name)).write_bytes(source.content)
            if self.kind == "custom":
                return self._by_function(copy, None, usual)
            return self._again(read_observation(copy, self.kind), usual, guesses, True)

    def point_out(self, note: str) -> None:
        """Warn of how runs were read, once."""
        if note:
            self._intake.point_out(note)

    def unreadable(self, returned: Any, reason: str) -> Result:
        """A failure of the feature map. The observation is kept, since another map may take it."""
        kept, digest = self._as_it_is(returned)
        return failure(reason, Layout(self.version), digest, kept)

    def _as_it_is(self, returned: Any) -> tuple[Kept, str]:
        """What can be kept of any object, and its digest."""
        if not self.keep_mb:
            return NOTHING, ""
        if isinstance(returned, os.PathLike):
            return keep_file(Path(returned), self.keep_mb), ""
        if is_bare_array(returned):
            return keep_array(returned, self.keep_mb), digest_of(returned)
        from phasescout.observations.objects import as_observation

        try:
            observation = as_observation(returned, "custom")
        except Exception:  # failing to keep an object must not fail its run
            return NOTHING, ""
        return keep(observation, None, self.keep_mb), _digest(observation)

    def _of_observation(
        self, observation: Observation, usual: Shape | None, guesses: Counter[Guess], from_file: bool
    ) -> Result:
        given, (observation, shape) = observation, fitted(observation, usual, from_file)
        digest = _digest(observation)  # of the run's own reading, which later runs cannot change
        if given.guess and (clock := agreed_clock(guesses, given.guess.columns)) != given.guess.taken:
            from phasescout.observations.time_columns import with_clock

            observation, shape = fitted(with_clock(given, clock), usual, from_file)
        if self.kind == "custom":
            result = self._by_function(np.array(observation), shape, usual)
            result.digest = digest
            return result
        named = self.feature_map.measure(observation)
        features = np.fromiter(named.values(), float, len(named))
        # In a ready map, NaN says that a feature does not apply to this run.
        if np.isinf(features).any() or np.isnan(features).all():
            flaw = "infinity" if np.isinf(features).any() else "NaN"
            return failure(f"the features hold {flaw}", Layout(self.version), digest)
        return Result(features, Layout(self.version, tuple(named), shape), digest=digest)

    def _by_function(self, argument: Any, shape: Shape | None, usual: Shape | None) -> Result:
        return self.of_found(self.observes(argument), shape, usual)  # type: ignore[operator]

    def of_found(self, found: Any, shape: Shape | None, usual: Shape | None) -> Result:
        """From what the user's own function returned."""
        names = None
        if type(found) is not np.ndarray and _has_names(found):
            from phasescout.observations.objects import RunFailed, as_observation

            try:
                vector = as_observation(found, "vector")
            except RunFailed as error:
                assert error.observation is not None
                vector = error.observation
            # Format 1 numbered the entries of a Series or a named tuple, and later runs must follow it.
            is_numbered = usual and usual.returned == numbered_layout(vector.values.size).shape.returned
            found, names = (
                vector.values,
                vector.names if isinstance(found, Mapping) or not is_numbered else None,
            )
        features = np.array(found).ravel()
        if not features.size or features.dtype.kind not in "biuf":
            raise InputError(
                "The features must be a vector or a dict of real numbers, "
                f"not {features.dtype} of shape {features.shape}."
            )
        if features.dtype != np.float32:
            features = features.astype(np.float64, copy=False)
        if not np.isfinite(features).all():
            flaw = "NaN" if np.isnan(features).any() else "infinity"
            return failure(f"the features hold {flaw}", Layout(self.version))
        if names is None and shape is None:
            return Result(features, numbered_layout(len(features)))
        names = names or numbered(len(features))
        return Result(features, Layout("", names, (shape or Shape())._replace(returned=tuple(sorted(names)))))


def _has_names(features: Any) -> bool:
    is_series = (
        getattr(getattr(features, "index", None), "inferred_type", "") == "string" and features.ndim == 1
    )
    return (
        isinstance(features, Mapping) or is_series or hasattr(features, "_asdict") or is_dataclass(features)
    )


def _digest_of_features(result: Result) -> str:
    return "" if result.features is None else digest_of(result.features)


def _digest(observation: Observation | None) -> str:
    """The digest of its values, followed by one of its other arrays if it has any."""
    if observation is None:
        return ""
    others = [*([] if observation.times is None else [observation.times]), *observation.extras.values()]
    if not observation.values.size and observation.kind == "custom":
        return ""  # no array, so its features must tell it from another
    return digest_of(observation.values) + (digest_of(*others) if others else "")
