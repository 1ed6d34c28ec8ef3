"""The one door from what a model returns, or a file holds, to a checked `Observation`."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from phasescout.base.arrays import Array
from phasescout.base.errors import InputError
from phasescout.observations.entries import numbers
from phasescout.observations.events import read_events
from phasescout.observations.foreign import is_solution, library_of, pde_record
from phasescout.observations.forms import WHOLE, describe
from phasescout.observations.kinds import SHAPES, checked_times, conform, refuse_transposed
from phasescout.observations.observation import Observation
from phasescout.observations.readers import read
from phasescout.observations.time_columns import as_times


class RunFailed(Exception):
    """The input was well formed, but the run has no result."""

    def __init__(self, reason: str, observation: Observation | None = None) -> None:
        super().__init__(reason)
        self.reason, self.observation = reason, observation


def as_observation(returned: Any, kind: str, usual_width: int | None = None) -> Observation:
    """Raises `InputError` for what is not of this kind, and `RunFailed` for a run without a result.

    A kind that is not in `SHAPES` belongs to the user's own features, and takes anything. An observation of
    another kind is read anew. `usual_width` is the other runs' number of channels, which tells a run that
    stopped at once from a transposed one.
    """
    if isinstance(returned, Observation):
        observation = _restated(returned, kind, usual_width)
    elif kind not in SHAPES:
        observation = _anything(returned, kind)
    else:
        observation = _of_kind(returned, kind, usual_width)
    if kind != "custom" and (flaw := flaw_in(observation.values)):
        raise RunFailed(f"the observation holds {flaw}", observation)
    return observation


def flaw_in(values: Array) -> str:
    if values.dtype.kind not in "fc" or np.isfinite(values).all():
        return ""
    return "NaN" if np.isnan(values).any() else "infinity"


def _of_kind(returned: Any, kind: str, usual_width: int | None) -> Observation:
    if complaint := _complaint(returned):
        raise RunFailed(complaint, _anything(returned, "custom"))
    if kind == "label":
        return _label(returned)
    if kind == "events":
        return _with_form(read_events(returned), returned)
    found = read(returned, kind)
    if kind == "series" and found.kind == "vector":
        kind = "vector"
    if found.times is None and found.names is None and found.values.shape[1:] != (usual_width,):
        refuse_transposed(found.values, kind)
    return _with_form(conform(found, kind), returned)


def _anything(returned: Any, kind: str) -> Observation:
    """Exact whatever it is, with values if it can be read as an array."""
    if type(returned) is np.ndarray and returned.dtype.kind in "biufc":
        return Observation(returned.copy(), kind=kind, form=WHOLE)
    found = Observation(np.empty(0))
    with suppress(InputError):
        found = read(returned, "series" if is_solution(returned) or isinstance(returned, tuple) else "custom")
    try:
        found = replace(found, times=checked_times(found))
    except InputError:
        found = replace(found, times=None)
    notes = ("A solver gave up in some runs, which your own features were given.",)
    return _with_form(replace(found, kind=kind, notes=notes if _complaint(returned) else ()), returned)


def _with_form(observation: Observation, returned: Any) -> Observation:
    if library_of(returned) == "pde":
        returned = pde_record(returned)
    if hasattr(returned, "get_model_vars_dataframe"):
        returned = returned.get_model_vars_dataframe()
    form, extras = describe(returned, observation.values, observation.times)
    return replace(observation, form=form, extras=extras)


def _complaint(returned: Any) -> str:
    if not is_solution(returned):
        return ""
    if hasattr(returned, "success"):
        if returned.success:
            return ""
        reached = f" after t = {returned.t[-1]:.6g}" if len(returned.t) else ""
        return f"the solver gave up: {getattr(returned, 'message', '')} (stopped{reached or ' at once'})"
    result = getattr(returned, "result", None)
    outcomes = getattr(result, "_enumeration", None)
    if outcomes is None or result == outcomes.successful or result == outcomes.event_occurred:
        return ""
    return f"the solver gave up: {outcomes[result]}"


def _label(returned: Any) -> Observation:
    word = (
        returned.item() if isinstance(returned, np.ndarray | np.generic) and returned.size == 1 else returned
    )
    if not isinstance(word, str | int) or not str(word).strip():
        raise InputError(f'observes="label" needs a word or a whole number, not {returned!r:.60}.')
    return Observation(np.array(str(word).strip()), kind="label", form={"type": "plain", "value": word})


def _restated(given: Observation, kind: str, usual_width: int | None) -> Observation:
    if given.kind == kind:
        return given
    if given.form is not None and kind not in SHAPES:
        return replace(given, kind=kind)
    if given.form is not None and given.kind:
        again = _of_kind(given.as_returned(), kind, usual_width)
        times = given.times if given.is_thinned and again.times is None else again.times
        again = replace(again, is_thinned=given.is_thinned)
        if again.values.shape[:1] == given.values.shape[:1] and kind in ("series", "phases", "field"):
            again = replace(
                again, times=times, dense_times=given.dense_times, dense_values=given.dense_values
            )
        return again
    if kind == "label":
        return _label(given.values)
    stated = _tidied(given, given.values if kind == "events" else numbers(given.values))
    if kind not in SHAPES:
        return replace(stated, kind=kind)
    return read_events(stated) if kind == "events" else conform(stated, kind)


def _tidied(given: Observation, values: Array) -> Observation:
    """A user's own `Observation` may hold lists, tensors, dates, and one number for a cubic box."""
    times, unit = (None, "") if given.times is None else as_times(given.times)
    names = [given.names] if isinstance(given.names, str) else given.names

    def lengths(item: Any, what: str) -> Any:
        return None if item is None else tuple(numbers(item, what).astype(float).ravel().tolist())

    return replace(
        given,
        values=values,
        times=times,
        names=None if names is None else tuple(map(str, names)),
        time_unit=str(given.time_unit or unit),
        box=lengths(given.box, "the box"),
        span=lengths(given.span, "the span"),
        **{
            name: int(count)  # type: ignore[arg-type]
            for name in ("dimensions", "species_axis", "units")
            if (count := getattr(given, name)) is not None
        },
    )
