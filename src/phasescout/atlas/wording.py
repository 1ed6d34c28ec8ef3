"""Numbers, names, ranges and reruns as a reader wants them."""

import math
from typing import Any

from phasescout.phases.checks import FAILED, Check
from phasescout.space.axes import Axis, Choice, Integer, Interval, Log

NEARLY_WHOLE = 0.9
"""A phase that spans this much of a knob's range is not confined by that knob."""
FINE = (0.0005, 0.005)
"""Errors that would round to nothing in whole per cent, and show in tenths."""


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def clipped(text: str, length: int) -> str:
    """In the middle, since names often differ only at their ends."""
    return text if len(text) <= length else f"{text[: length // 2]}…{text[-((length - 1) // 2) :]}"


def percent(share: float, error: float = 0.0) -> str:
    """With as many decimals as the share needs, and its error where that shows at this precision."""
    if share < 0.00005:
        return "< 0.01 %"
    decimals = 0 if share >= 0.095 and not 0.995 <= share < 0.9995 else 1 if share >= 0.00095 else 2
    if decimals == 0 and FINE[0] <= error < FINE[1]:
        decimals = 1
    spread = f"{100 * error:.{decimals}f}"
    return f"{100 * share:.{decimals}f}" + (f" ± {spread} %" if float(spread) else " %")


def extent(name: str, axis: Axis, values: Any) -> str:
    """`values` is (lowest, highest), or a list of choices."""
    if isinstance(axis, Choice):
        return f"{name} = {' or '.join(map(str, values))}"
    return f"{name} {interval(axis, values)}"


def interval(axis: Axis, ends: Any) -> str:
    low, high = (readable(axis, end) for end in ends)
    return f"at {low}" if low == high else f"from {low} to {high}"


def confines(axis: Axis, values: Any) -> bool:
    if isinstance(axis, Choice):
        return len(values) < len(axis.values)
    if isinstance(axis, Integer):
        return values[1] - values[0] < NEARLY_WHOLE * (axis.high - axis.low)
    return axis.encode(values[1]) - axis.encode(values[0]) < NEARLY_WHOLE


def readable(axis: Axis, value: float) -> str:
    """To about a thousandth of the range, however far that range lies from zero."""
    if isinstance(axis, Choice | Integer):
        return str(value)
    return f"{rounded(axis, value, 2.5) + 0.0:.12g}"


def rounded(axis: Interval, value: float, digits: float) -> float:
    """To at least `digits` digits of the range. On a log range, that is the stretch around the value."""
    span = value * min(math.log(axis.high / axis.low), 1) if isinstance(axis, Log) else axis.high - axis.low
    return round(value, math.ceil(digits - math.log10(span)))


def rerun_text(check: Check) -> str:
    """Runs in one phase may be in different states, so they are said to agree only if nothing parts them."""
    if check.states > 1:
        finding = (
            f"multistable at run {check.witness}: its parameters lead to {check.states} different states"
        )
    elif check.rivals:
        cause = "with no sign of separate states" if check.is_measured else "by noise or by separate states"
        finding = f"the seed decides the phase at run {check.witness}, {cause}"
    else:
        return _tally(check, "agree") if check.reruns else "not rerun"
    return f"{finding}; {_tally(check, 'gave this phase')}" if check.reruns else finding


def _tally(check: Check, verb: str) -> str:
    clauses = [f"{check.outcomes[check.phase]} of {check.reruns} reruns with other seeds {verb}"]
    clauses += [f"{check.outcomes[rival]} ended in phase {rival}" for rival in check.rivals]
    clauses += [f"{check.outcomes[FAILED]} failed"] if check.outcomes[FAILED] else []
    return ", ".join(clauses)
