"""What sets each phase apart from its neighbours, in the user's names."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from phasescout.atlas.wording import counted
from phasescout.base.arrays import Array
from phasescout.features.protocol import Features
from phasescout.features.ready import TIMED
from phasescout.phases.order_parameters import OrderParameter
from phasescout.phases.protocol import Partition

MOST_NUMBERS, MOST_LETTERS = 3, 90
"""What fits a legend. A description goes further only to differ from another, or to quote what it must."""
NEARLY_ALL, MOSTLY = 0.8, 0.6
"""Shares of a phase's runs. Words need the second; below the first, other words are named beside them."""
MOST_WORDS = 3
NEGLIGIBLE = 1e-5
"""Of a feature's size over the study. A smaller value is rounding, and is given as 0."""
NARROW = 0.2
"""Of its size. A value that varies more within a phase is given as a range."""
LOST = 3.0
"""A value within its noise of 0 is 0, unless that noise is so many times what another phase has."""
NEVER_ZERO = ("period", "wavelength")
IN_TIME = ("period", "duration", "time of the last event")
SURE_RUNS = 8
"""A phase with fewer runs is doubtful."""


def shared_words(words: Array) -> str:
    """The most exact words that hold for most runs: "periodic, period 2", "periodic", or a few with "or"."""
    exact, runs = Counter(words.tolist()).most_common(1)[0]
    families = Counter(word.partition(", ")[0] for word in words.tolist() if word).most_common(MOST_WORDS)
    shares = np.cumsum([count for _, count in families]) / len(words)
    if runs >= NEARLY_ALL * len(words) or not families:
        return exact
    if shares[0] < NEARLY_ALL <= shares[:2].max():
        return " or ".join(family for family, _ in families[:2])
    if shares[-1] < MOSTLY:
        return ""
    *first, last = (family for family, _ in families[: np.searchsorted(shares, MOSTLY) + 1])
    return f"{', '.join(first)} or {last}" if first else last


def units_of(features: Features, time_unit: str) -> dict[str, str]:
    """What follows the value of each feature that is a time or a rate."""
    if TIMED not in features.names:
        return {}
    unit = time_unit or ("" if features.values[:, features.names.index(TIMED)].any() else "samples")
    times = {name: f" {unit}" for name in features.names if name.startswith(IN_TIME)}
    return times | {"rate": f" per {unit}"} if unit else {}


def _figure(value: float, digits: int) -> str:
    return f"{float(f'{value:.{digits}g}') + 0.0:.{max(digits, 6)}g}"


def in_phase(name: str, values: Array, noise: Array, labels: Array, phase: int, digits: int) -> str:
    """A feature's value or range in one phase; "" if it means nothing there, as a period does at rest."""
    inside = labels == phase
    blurs = [np.median(noise[labels == each]) for each in range(labels.max() + 1)]
    is_zero = np.abs(values) <= np.maximum(noise, NEGLIGIBLE * np.quantile(np.abs(values), 0.9))
    is_lost = blurs[phase] > LOST * min(blurs) or (name.startswith(NEVER_ZERO) and blurs[phase] > 0)
    known = inside & np.isfinite(noise) & ~(is_zero & is_lost)
    if 2 * known.sum() <= inside.sum():
        return ""
    low, typical, high = np.quantile(np.where(is_zero, 0.0, values)[known], [0.1, 0.5, 0.9], method="nearest")
    if high - low <= max(NARROW * abs(typical), 2 * blurs[phase]):
        return _figure(typical, digits)
    return f"{_figure(low, digits - 1)} to {_figure(high, digits - 1)}"


def _telling(phase: int, words: Sequence[str], order_parameters: Sequence[OrderParameter]) -> list[str]:
    """First those that part it from a neighbour with the same words, then from any neighbour, then any."""

    def urgency(each: OrderParameter) -> tuple[bool, bool]:
        borders = [pair for pair in each.shows if phase in pair]
        return any(words[one] == words[other] for one, other in borders), bool(borders)

    own = [each for each in order_parameters if any(phase in pair for pair in (*each.shows, *each.separates))]
    return [each.name for each in sorted(own, key=urgency, reverse=True)]


def descriptions(
    features: Features,
    labels: Array,
    typical: Array,
    words: Sequence[str],
    quoted: Sequence[list[str]],
    order_parameters: Sequence[OrderParameter],
    units: Mapping[str, str],
) -> list[str]:
    """Of the runs `typical`. `words` and `quoted` have an entry for each phase. No two are the same."""
    features, labels = features.of_runs(typical), labels[typical]
    columns = {each.name: (each.values[typical], np.zeros(len(labels))) for each in order_parameters}
    columns |= dict(zip(features.names, zip(features.values.T, features.noise.T, strict=True), strict=True))

    def is_echo(name: str, shown: Mapping[str, str], figures: str) -> bool:
        """As "size of the mean" is beside "mean"."""
        return any(
            (name.endswith(other) or other.endswith(name)) and figures.lstrip("-") == said.lstrip("-")
            for other, said in shown.items()
        )

    def describe(phase: int, is_brief: bool) -> str:
        names = [*quoted[phase], *_telling(phase, words, order_parameters)]
        shown: dict[str, str] = {}
        text = words[phase]
        for name in dict.fromkeys(names or ([] if text else features.names)):
            figures = in_phase(name, *columns[name], labels, phase, 3 if is_brief else 6)
            is_needed = name in quoted[phase]
            if not figures or (not is_needed and is_echo(name, shown, figures)):
                continue
            longer = f"{text}{', ' if shown else ': ' if text else ''}{name} = {figures}{units.get(name, '')}"
            is_full = len(shown) >= MOST_NUMBERS or (is_brief and len(longer) > MOST_LETTERS)
            if is_full and not is_needed and shown.keys() - set(quoted[phase]):
                break
            text, shown[name] = longer, figures
        return text

    brief = [describe(phase, True) for phase in range(len(words))]
    texts = [text if brief.count(text) == 1 else describe(phase, False) for phase, text in enumerate(brief)]
    return [
        text if texts.count(text) == 1 else f"{text} (region {texts[: phase + 1].count(text)})".lstrip()
        for phase, text in enumerate(texts)
    ]


def doubt(phase: int, partition: Partition) -> str:
    """Why the evidence for a phase is thin, and what would settle it; "" if it is not."""
    runs = int(np.count_nonzero(partition.labels == phase))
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
