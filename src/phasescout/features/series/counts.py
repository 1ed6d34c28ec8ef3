"""Whole numbers that change only at a bifurcation. Each is unknown until a test decides it."""

import math

from phasescout.features.measurement import RESOLUTION, UNKNOWN, Measurement, Measurements
from phasescout.features.words.series import LINES, NEAR_A_CYCLE, SMOOTH, motion_words

NAMES = CHAOS, RECURRENCE, DOUBLINGS = "chaos", "recurrence", "doublings"
LIVELY = 0.03
"""Motion as a share of the state's size, above a solver's jitter, which can repeat or be chaotic too."""
LASTING = 0.25
"""The determinism of crests that come back to where they were. Those of a slow transient have none."""
REPEATING = ("periodic", "bursting")


def _answer(words: str, yes: tuple[str, ...], no: tuple[str, ...]) -> Measurement:
    return Measurement(float(words.startswith(yes)), RESOLUTION) if words.startswith(yes + no) else UNKNOWN


def counts(run: Measurements) -> Measurements:
    words = motion_words(run).removeprefix("drifting, ")
    if run["motion over size"].value < LIVELY and not words.startswith("at rest"):
        words = ""
    is_lasting = run["broadband share"].value > LINES and run["determinism"].value > LASTING
    wanders = run["first return"].value > NEAR_A_CYCLE and run["noise share"].value < SMOOTH
    if words in ("irregular oscillation", "fluctuating") and is_lasting and wanders:
        words = "chaotic"  # too little to tell a user, but no noise drives it, and it is no cycle or torus
    turns = Measurement(math.log2(max(run["turns per period"].value, 1)), RESOLUTION)
    return {
        CHAOS: _answer(words, ("chaotic",), (*REPEATING, "regular", "quasi-periodic", "at rest")),
        RECURRENCE: _answer(words, REPEATING, ("chaotic", "quasi-periodic")),
        DOUBLINGS: turns if words.startswith("periodic") else UNKNOWN,
    }
