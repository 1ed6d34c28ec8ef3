"""The kinds of parameter. An axis maps the unit interval to a parameter's values, and back."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from phasescout.base.errors import InputError

ROUNDING = 1e-9
LARGEST_INTEGER = 2**48
FORMS = (
    'Give (low, high), (low, high, "log"), (low, high, "int"), a list of choices, or one fixed value; '
    "as text: low:high, low:high:log, low:high:int or a,b,c."
)


def is_number(value: Any) -> bool:
    return type(value) is float or (isinstance(value, Real) and not isinstance(value, bool))


@dataclass(frozen=True)
class Interval:
    low: float
    high: float

    def __post_init__(self) -> None:
        if not (is_number(self.low) and is_number(self.high) and math.isfinite(self.high - self.low)):
            raise InputError(f"its ends must be finite numbers, not {self.low!r} and {self.high!r}.")
        if self.low >= self.high:
            raise InputError(
                f"its low end {self.low} is not below its high end {self.high}. "
                "Give the low end first, or one value to fix the parameter."
            )
        object.__setattr__(self, "low", float(self.low))
        object.__setattr__(self, "high", float(self.high))

    def _inside(self, value: Any) -> float:
        slack = ROUNDING * (self.high - self.low)
        if not (is_number(value) and self.low - slack <= value <= self.high + slack):
            raise InputError(f"{value!r} is not a number from {self.low:.10g} to {self.high:.10g}.")
        return self._clipped(value)

    def _clipped(self, value: float) -> float:
        return min(max(value, self.low), self.high)


@dataclass(frozen=True)
class Linear(Interval):
    """Any number from `low` to `high`."""

    def decode(self, unit: float) -> float:
        value = self.low + unit * (self.high - self.low)
        return value if value < self.high else self.high

    def encode(self, value: Any) -> float:
        return (self._inside(value) - self.low) / (self.high - self.low)


@dataclass(frozen=True)
class Log(Interval):
    """Any number from `low` to `high`, with the same room for each decade."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.low <= 0:
            raise InputError(f"a logarithmic range must start above 0, not at {self.low}.")

    @property
    def _span(self) -> float:
        return math.log(self.high) - math.log(self.low)

    def decode(self, unit: float) -> float:
        return self._clipped(math.exp(math.log(self.low) + unit * self._span))

    def encode(self, value: Any) -> float:
        return (math.log(self._inside(value)) - math.log(self.low)) / self._span


@dataclass(frozen=True)
class Integer(Interval):
    """The whole numbers from `low` to `high`, both included."""

    low: int
    high: int

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.low % 1 or self.high % 1 or max(-self.low, self.high) > LARGEST_INTEGER:
            raise InputError(f"its ends must be whole numbers within ±2^48, not {self.low} and {self.high}.")
        object.__setattr__(self, "low", int(self.low))
        object.__setattr__(self, "high", int(self.high))

    def decode(self, unit: float) -> int:
        return min(self.low + int(unit * (self.high - self.low + 1)), self.high)

    def encode(self, value: Any) -> float:
        if self._inside(value) % 1:
            raise InputError(f"{value!r} is not a whole number.")
        return (value - self.low + 0.5) / (self.high - self.low + 1)


@dataclass(frozen=True, init=False)
class Choice:
    """One of some values, each with the same room."""

    values: tuple[Any, ...]

    def __init__(self, values: Iterable[Any]) -> None:
        if isinstance(values, str | set | frozenset):
            raise InputError(f"choices need an order, so give a list and not {values!r}.")
        plain = tuple(value.item() if isinstance(value, np.generic) else value for value in values)
        if not plain or len({repr(value) for value in plain}) < len(plain):
            raise InputError(f"choices must be one or more different values, not {list(plain)}.")
        object.__setattr__(self, "values", plain)

    def decode(self, unit: float) -> Any:
        return self.values[min(int(unit * len(self.values)), len(self.values) - 1)]

    def encode(self, value: Any) -> float:
        if value not in self.values:
            raise InputError(f"{value!r} is not one of {list(self.values)}.")
        return (self.values.index(value) + 0.5) / len(self.values)


@dataclass(frozen=True)
class Fixed:
    """Handed to every run as it is."""

    value: Any


Axis = Linear | Log | Integer | Choice
SCALES: dict[str, type[Linear | Log | Integer]] = {"linear": Linear, "log": Log, "int": Integer}


def value_count(axis: Choice | Integer) -> int:
    return len(axis.values) if isinstance(axis, Choice) else axis.high - axis.low + 1


def is_many(value: Any, axis: Axis) -> bool:
    """Whether it holds several values of a knob. A list or a tuple may itself be one of its choices."""
    if isinstance(value, list | tuple | range):
        return value not in getattr(axis, "values", ())
    return getattr(value, "ndim", 0) > 0


def as_axis(given: Any) -> Axis | Fixed:
    """Read the short forms. Two numbers are a range, in a list too, because YAML and JSON have no tuples."""
    if isinstance(given, Choice) and len(given.values) == 1:
        return Fixed(given.values[0])
    if isinstance(given, Axis | Fixed):
        return given
    if isinstance(given, range):
        whole = given.step == 1 and len(given) > 1
        return Integer(given[0], given[-1]) if whole else as_axis(Choice(given))
    if isinstance(given, np.ndarray | set | frozenset | dict):
        raise InputError(
            f"a {type(given).__name__} is ambiguous. Give (low, high) for a range, "
            "phasescout.Choice([...]) for choices, or phasescout.Fixed(...) to pass it on whole."
        )
    if not isinstance(given, tuple | list):
        return Fixed(given.item() if isinstance(given, np.generic) else given)
    starts_with_ends = len(given) >= 2 and is_number(given[0]) and is_number(given[1])
    if starts_with_ends and len(given) == 2:
        return Linear(*given)
    if starts_with_ends and len(given) == 3 and isinstance(given[2], str):
        if given[2].lower() not in SCALES:
            raise InputError(f"{given[2]!r} is not a scale. {FORMS}")
        return SCALES[given[2].lower()](*given[:2])
    if isinstance(given, tuple) and any(map(is_number, given)):
        raise InputError(f"{given} is not a range. {FORMS}")
    return as_axis(Choice(given))


def from_text(text: str) -> Any:
    """The short form that `0.1:2`, `1e-3:10:log`, `2:9:int`, `a,b,c` or `0.5` stands for."""
    if text.startswith("choice:"):
        return Choice(map(scalar, text.removeprefix("choice:").split(",")))
    if ":" in text:
        low, high, *scale = (scalar(part) for part in text.split(":"))
        if not (is_number(low) and is_number(high) and all(isinstance(word, str) for word in scale)):
            raise InputError(f"{text!r} is not a range. Write low:high, low:high:log or low:high:int.")
        return (low, high, *scale)
    if "," not in text:
        return scalar(text)
    choices = [scalar(part) for part in text.split(",")]
    if not all(str(choice) and str(choice)[0] not in "([" for choice in choices):
        raise InputError(f"{text!r} is neither a range (low:high) nor a list of choices (a,b,c).")
    if len(choices) == 2 and all(map(is_number, choices)):
        raise InputError(
            f"{text!r} could be a range or two choices. Write low:high for a range, "
            f"or choice:{text} for these two values only."
        )
    return Choice(choices)


def scalar(text: str) -> Any:
    """A whole number, a number, a truth value, or else the word itself."""
    for kind in (int, float):
        try:
            return kind(text)
        except ValueError:
            continue
    return {"true": True, "false": False}.get(text.strip().lower(), text.strip())


def from_config(ranges: Mapping[str, Any]) -> dict[str, Any]:
    """Ranges from YAML, which reads 1e-3 as text. {choice: [...]} is a choice, and null drops a parameter."""

    def typed(given: Any) -> Any:
        if isinstance(given, list):
            return [scalar(each) if isinstance(each, str) else each for each in given]
        if isinstance(given, dict) and list(given) == ["choice"]:
            return Choice(typed(given["choice"]))
        return from_text(given) if isinstance(given, str) else given

    return {name: typed(given) for name, given in ranges.items() if given is not None}
