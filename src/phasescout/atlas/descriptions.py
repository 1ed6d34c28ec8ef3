"""What sets each phase apart from its neighbours, in the user's names."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from phasescout.atlas.wording import counted
from phasescout.base.arrays import Array
from phasescout.features.protocol import Features, commonest
from phasescout.phases.order_parameters import OrderParameter
from phasescout.phases.protocol import Partition

MOST_NUMBERS = 3
MOSTLY = 0.6
"""Words describe a phase if this share of its runs passes their test."""
NEGLIGIBLE = 1e-5
"""Of a feature's size over the study. A smaller value is given as 0."""
SURE_RUNS = 8
"""A phase with fewer runs is doubtful."""


def shared_words(words: Array) -> str:
    """The most exact words that hold for most of the runs: "periodic, period 2", or else "periodic"."""
    families = np.array([word.partition(", ")[0] for word in words])
    return next(
        (word for each in (words, families) if np.mean(each == (word := commonest(each))) >= MOSTLY), ""
    )


def number(values: Array, inside: Array, digits: int = 3) -> str:
    typical = float(np.median(values[inside]))
    return f"{typical if abs(typical) > NEGLIGIBLE * np.quantile(np.abs(values), 0.9) else 0.0:.{digits}g}"


def descriptions(
    features: Features,
    labels: Array,
    words: Sequence[str],
    quoted: Sequence[list[str]],
    order_parameters: Sequence[OrderParameter],
    units: Mapping[str, str],
) -> list[str]:
    """`words` and `quoted` have an entry for each phase. No two descriptions are the same."""
    columns = dict(zip(features.names, features.values.T, strict=True))
    noise = dict(zip(features.names, features.noise.T, strict=True))
    columns |= {each.name: each.values for each in order_parameters}

    def describe(phase: int, most: int, digits: int) -> str:
        inside = labels == phase
        own = [each for each in order_parameters if any(phase in pair for pair in each.shows)]
        rest = [each for each in order_parameters if any(phase in pair for pair in each.separates)]
        names = dict.fromkeys([*quoted[phase], *(each.name for each in (own + rest))])
        # A period means nothing for a phase that is at rest.
        known = [
            name
            for name in names
            if name not in noise
            or np.median(noise[name][inside]) < np.ptp(columns[name]) / 2
            or name in quoted[phase]
        ]
        shown = known[: max(most, len(quoted[phase]))] or ([] if words[phase] else features.names[:most])
        numbers = ", ".join(
            f"{name} = {number(columns[name], inside, digits)}{units.get(name, '')}" for name in shown
        )
        return ": ".join(part for part in (words[phase], numbers) if part)

    texts = [describe(phase, MOST_NUMBERS, 3) for phase in range(len(words))]
    for phase in [phase for phase, text in enumerate(texts) if Counter(texts)[text] > 1]:
        texts[phase] = describe(phase, 2 * MOST_NUMBERS, 6)
    return [
        text
        if texts.index(text) == phase
        else f"{text}; apart from phase {texts.index(text)}, as phase {phase}"
        for phase, text in enumerate(texts)
    ]


def doubt(phase: int, partition: Partition) -> str:
    """Why the evidence for a phase is thin, and what would settle it; "" if it is not."""
    runs = np.count_nonzero(partition.labels == phase)
    if runs < SURE_RUNS and partition.labels.max() > 0:
        return f"doubtful: it has only {counted(runs, 'run')}; a few more around them would settle it"
    own = {sum(pair) - phase: border for pair, border in partition.borders.items() if phase in pair}
    if own and not any(border.is_settled for border in own.values()):
        others = " and ".join(map(str, own))
        return (
            f"doubtful: its boundary with phase {others} may be only a steep slope; "
            "a few runs at the points in `boundaries` would settle it"
        )
    return ""
