"""Units as instruments write them, and the factors between those of one quantity."""

import re

PREFIXES = {"p": 1e-12, "n": 1e-9, "u": 1e-6, "µ": 1e-6, "μ": 1e-6, "m": 1e-3, "k": 1e3, "M": 1e6, "G": 1e9}
BASES = ("s", "V", "A", "W", "Hz", "Pa", "m", "g", "N", "T", "K", "Ω", "S/s", "Sa/s")
SECONDS = {"min": 60.0, "h": 3600.0, "days": 86_400.0}
SPELLED = {
    "s": "sec|second",
    "ms": "msec|millisecond",
    "µs": "usec|microsecond",
    "ns": "nsec|nanosecond",
    "min": "min|minute",
    "h": "hr|hour",
    "days": "day",
    "V": "volt",
    "mV": "millivolt",
    "A": "amp|ampere",
    "W": "watt",
}
BRACKETED = re.compile(r"(.*?) *[(\[]([^()\[\]\d]{1,12})[)\]]")


def symbol(unit: str) -> str:
    """The "s" of "Seconds" or "[s]"."""
    unit = unit.strip(" ()[]")
    return next((short for short, long in SPELLED.items() if re.fullmatch(f"(?i)({long})s?", unit)), unit)


def split_name(name: str) -> tuple[str, str]:
    """The "Channel A" and "mV" of "Channel A (mV)"."""
    match = BRACKETED.fullmatch(name)
    return (match[1], match[2]) if match and match[1] else (name, "")


def base_of(unit: str) -> tuple[float, str]:
    """(0.001, "V") for "mV". An unknown unit is its own base."""
    unit = symbol(unit)
    if unit in SECONDS:
        return SECONDS[unit], "s"
    return (PREFIXES[unit[0]], unit[1:]) if unit[:1] in PREFIXES and unit[1:] in BASES else (1.0, unit)


def factor(unit: str, wanted: str) -> float | None:
    """What turns numbers in `unit` into numbers in `wanted`; None if the two measure different things."""
    (size, base), (wanted_size, wanted_base) = base_of(unit), base_of(wanted)
    return size / wanted_size if base == wanted_base else None
