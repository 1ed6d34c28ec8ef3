"""Words for spikes and other events."""

import math

from phasescout.features.measurement import Measurements

REGULAR, IRREGULAR = 0.25, 0.5
"""The intervals' standard deviation over their mean: 0 for a clock, and 1 for a Poisson process."""
REPEATS = 0.1
"""Of the mean interval. In a pattern, an interval differs less from the one a period later."""
SAME_PATTERN = 0.1
"""The units share a pattern if its mean length lies this near a whole number."""
SYNCHRONOUS = 0.3
"""The root of the correlation between two units' counts: about a tenth of their variance is shared."""


def _timing(run: Measurements) -> str:
    variation, pattern = run["variation of intervals"], run["events in a pattern"].value
    if variation.noise == math.inf:
        return ""
    if variation.value < REGULAR:
        return "regular"
    if run["irregularity of intervals"].value < REPEATS:
        is_shared = round(pattern) > 1 and abs(pattern - round(pattern)) < SAME_PATTERN
        return f"a pattern of {pattern:.0f} intervals" if is_shared else ""
    return "irregular" if variation.value > IRREGULAR else ""


def event_words(run: Measurements) -> str:
    if run["share of units that are silent"].value == 1:
        return "silent"
    together = any(
        each.value > SYNCHRONOUS + each.noise for name, each in run.items() if name.startswith("synchrony")
    )
    return ", ".join(word for word in (_timing(run), "synchronous" if together else "") if word)
