"""Words for spikes and other events."""

from phasescout.features.measurement import Measurements

REGULAR, IRREGULAR = 0.25, 0.5
"""The variation of the intervals; a Poisson process has 1."""
REPEATS = 0.1
SYNCHRONOUS = 0.3
"""The root of the correlation between two units' counts."""


def event_words(run: Measurements) -> str:
    if run["share of units that are silent"].value == 1:
        return "silent"
    variation, pattern = run["variation of intervals"], run["events in a pattern"].value
    words = []
    if variation.noise < float("inf"):
        if variation.value < REGULAR:
            words.append("regular")
        elif run["irregularity of intervals"].value < REPEATS and pattern > 1.5:
            words.append(f"a pattern of {pattern:.0f} intervals")
        elif variation.value > IRREGULAR:
            words.append("irregular")
    if any(
        each.value > SYNCHRONOUS + each.noise for name, each in run.items() if name.startswith("synchrony")
    ):
        words.append("synchronous")
    return ", ".join(words)
