"""What a study is about, as the plain data of its study.json."""

from dataclasses import asdict
from typing import Any, NoReturn

from phasescout.base.errors import InputError
from phasescout.provenance.fingerprint import digest
from phasescout.space.axes import SCALES, Axis, Choice, Fixed
from phasescout.space.space import Space

Definition = dict[str, Any]
OBJECT = "object"
"""A Python object cannot be stored, so {"object": a label} stands for it."""


class Absent:
    """Stands for a Python object in a study that was opened from its folder alone."""

    batch = 1

    def __init__(self, role: str, stored: Any) -> None:
        self.role, self.stored = role, stored

    def __repr__(self) -> str:
        return _text(self.stored)

    @property
    def error(self) -> InputError:
        if self.role == "observes":
            return InputError(
                "This needs the study's observes. Its runs were last measured by a function of yours, which "
                "its folder cannot hold. Give that function as observes= (--observes FILE.py:FUNCTION), or "
                'give a kind, such as "series", to measure them all that way.'
            )
        return InputError(
            f"This needs the study's {self.role}, a Python object that its folder cannot hold. "
            "Give it again, as when the study was started."
        )

    def __call__(self, *_: Any, **__: Any) -> NoReturn:
        raise self.error

    propose = state = restore = __call__


def define(space: Space, seed: int, observes: Any, strategy: Any) -> Definition:
    parameters: dict[str, Axis | Fixed] = {**space.axes}
    parameters |= {name: Fixed(value) for name, value in space.fixed.items()}
    return {
        "parameters": {name: _axis(axis) for name, axis in parameters.items()},
        "seed": seed,
        "observes": option(observes),
        "constraint": option(space.constraint),
        "strategy": option(strategy, type(strategy).__name__),
    }


def arguments(definition: Definition) -> dict[str, Any]:
    """Those of `Study` that give this definition."""
    options = {role: _restored(role, definition[role]) for role in ("observes", "constraint", "strategy")}
    ranges: dict[str, Axis | Fixed] = {}
    for name, axis in definition["parameters"].items():
        values = [_restored(f"value of {name}", value) for value in axis.get("values", [])]
        if absent := [value for value in values if isinstance(value, Absent)]:
            # Runs with a stand-in for a parameter must not be handed out.
            options["strategy"] = Absent(absent[0].role, definition["strategy"])
        if axis["kind"] in SCALES:
            ranges[name] = SCALES[axis["kind"]](axis["low"], axis["high"])
        else:
            ranges[name] = Choice(values) if axis["kind"] == "choice" else Fixed(values[0])
    return {"ranges": ranges, "seed": definition["seed"], **options}


def varying(definition: Definition) -> list[str]:
    return [name for name, axis in definition["parameters"].items() if axis["kind"] != "fixed"]


def differences(old: Definition, new: Definition) -> list[str]:
    before, now = readable(old), readable(new)
    return [
        f"{name} was {before.get(name, 'not there')} and is now {now.get(name, 'not there')}"
        for name in before | now
        if before.get(name) != now.get(name)
    ]


def axis_text(axis: dict[str, Any]) -> str:
    if axis["kind"] in SCALES:
        return f"{axis['low']} to {axis['high']}" + ("" if axis["kind"] == "linear" else f" ({axis['kind']})")
    values = ", ".join(map(_text, axis["values"]))
    return f"one of {values}" if axis["kind"] == "choice" else f"fixed at {values}"


def readable(definition: Definition) -> dict[str, str]:
    parameters = {f"parameter {name}": axis_text(axis) for name, axis in definition["parameters"].items()}
    return parameters | {role: _text(value) for role, value in definition.items() if role != "parameters"}


def _text(value: Any) -> str:
    return value[OBJECT] if isinstance(value, dict) else repr(value)


def _axis(axis: Axis | Fixed) -> dict[str, Any]:
    if isinstance(axis, Choice):
        return {"kind": "choice", "values": [_value(value) for value in axis.values]}
    if isinstance(axis, Fixed):
        return {"kind": "fixed", "values": [_value(axis.value)]}
    return {"kind": next(kind for kind, scale in SCALES.items() if isinstance(axis, scale)), **asdict(axis)}


def _value(value: Any) -> Any:
    if value is None or type(value) in (bool, int, float, str):
        return value
    name = getattr(value, "__name__", type(value).__name__)
    return value.stored if isinstance(value, Absent) else {OBJECT: f"{name} {digest(value)[:8]}"}


def option(value: Any, label: str = "a function") -> Any:
    if value is None or isinstance(value, str):
        return value
    return value.stored if isinstance(value, Absent) else {OBJECT: label}


def _restored(role: str, value: Any) -> Any:
    return Absent(role, value) if isinstance(value, dict) else value
