"""The naming game, in which a committed minority pushes a new word on a population that shares an old one.

A speaker says one of their words. A hearer who lacks it learns it. If the hearer has it, both drop their
other word with the chance `agreement`. The committed never change. The old word dies out or survives.
"""

from itertools import product

import numpy as np
from numpy.random import Generator

from phasescout.base.arrays import Array
from phasescout.base.compiled import kernel
from phasescout.benchmarks.maps.development._labels import agreed
from phasescout.benchmarks.maps.system import System

PEOPLE, ROUNDS = 2000, 300
NEW, OLD, BOTH, COMMITTED = range(4)
ROUNDING = (0.003, 0.012)
"""In the committed share and in the agreement, for this many people."""


def simulate(committed: float, agreement: float, rng: Generator) -> Array:
    """(300, 3): the shares that know the new word alone, the old word alone, and both, after each round."""
    people = np.where(np.arange(PEOPLE) < round(committed * PEOPLE), COMMITTED, OLD)
    counts = _talk(people, float(agreement), rng)
    counts[:, NEW] += counts[:, COMMITTED]
    return counts[:, :COMMITTED] / PEOPLE


@kernel()
def _talk(people: Array, agreement: float, rng: Generator) -> Array:
    """In a round, each person is a speaker or a hearer once on average."""
    counts = np.zeros((ROUNDS, 4))
    for now in range(ROUNDS):
        for _ in range(PEOPLE // 2):
            speaker = int(rng.random() * PEOPLE)
            hearer = speaker - 1 - int(rng.random() * (PEOPLE - 1))
            word = people[speaker]
            word = NEW if word == COMMITTED else int(2 * rng.random()) if word == BOTH else word
            if people[hearer] == 1 - word:
                people[hearer] = BOTH
            elif (people[hearer] != COMMITTED or word == NEW) and rng.random() < agreement:
                for person in (speaker, hearer):
                    if people[person] == BOTH:
                        people[person] = word
        for state in people:
            counts[now, state] += 1
    return counts


def _infinite(committed: float, agreement: float) -> str:
    """Whether the rate equations have a resting point with the old word, which then stops the takeover."""
    both = np.linspace(1e-4, 0.8, 2000)
    # Setting the rate of change of the share with only the old word to zero gives a quadratic for it.
    slope = 1 - both / 2 - 1.5 * agreement * both
    spread = slope**2 - 4 * agreement * both**2
    both, slope, root = both[spread > 0], slope[spread > 0], np.sqrt(spread[spread > 0])
    old = (slope + np.array([[-1], [1]]) * root) / 2
    new, says_old = 1 - committed - old - both, old + both / 2
    gain = agreement * both * (1 - says_old + (1 - old) / 2) - new * says_old
    return "old word survives" if ((gain < 0) & (new > 0)).any() else "takeover"


def truth(committed: float, agreement: float) -> str | None:
    across, up = ROUNDING
    return agreed(
        _infinite(committed + first * across, agreement + second * up)
        for first, second in product((-1, 1), repeat=2)
    )


SYSTEM = System(
    {"committed": (0.03, 0.14), "agreement": (0.15, 1.0)},
    "series",
    simulate,
    truth,
    "The fixed points of the rate equations",
    noisy=True,
)
