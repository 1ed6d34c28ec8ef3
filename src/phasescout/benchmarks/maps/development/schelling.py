"""Schelling's segregation on a torus: an agent with too few like neighbours moves to any empty cell.

An agent has at most eight neighbours, so the outcome changes by a step at every fraction such as 1/3 or 2/5.
The truth keeps the largest step, at 1/4, and lumps the others.
"""

import numpy as np
from numpy.random import Generator

from phasescout.base.arrays import Array, stream
from phasescout.base.compiled import kernel
from phasescout.benchmarks.maps.system import System

SIDE, ROUNDS = 32, 100
LARGEST_STEP = 1 / 4
RESTLESS = 0.3
"""A share of the agents that move in a round. It ends near zero, or above a half."""


def simulate(homophily: float, density: float, rng: Generator) -> Array:
    """(100, 32, 32): the two kinds as ±1 and empty cells as 0, after each round from a random start."""
    return settle(homophily, density, SIDE, ROUNDS, rng)[0]


def settle(homophily: float, density: float, side: int, rounds: int, rng: Generator) -> tuple[Array, Array]:
    """The town after each round, and the share of its agents that moved in that round."""
    agents = round(density * side**2)
    cells = np.zeros(side**2, np.int8)
    cells[:agents] = np.resize([1, -1], agents)
    movie, moves = _move(rng.permutation(cells).reshape(side, side), float(homophily), rounds, rng)
    return movie, moves / agents


@kernel()
def _move(town: Array, homophily: float, rounds: int, rng: Generator) -> tuple[Array, Array]:
    side = len(town)
    movie, moves = np.empty((rounds, side, side), np.int8), np.zeros(rounds)
    homes, vacancies = np.argwhere(town != 0), np.argwhere(town == 0)
    for round_ in range(rounds):
        for agent in range(len(homes) if round_ == 0 or moves[round_ - 1] else 0):
            i, j = homes[agent, 0], homes[agent, 1]
            kind, like, neighbours = town[i, j], -1, -1  # the loop counts the agent too
            for row in (i - 1, i, i + 1 - side):
                for column in (j - 1, j, j + 1 - side):
                    like += town[row, column] == kind
                    neighbours += town[row, column] != 0
            if like < homophily * neighbours:
                vacancy = int(rng.random() * len(vacancies))
                homes[agent, 0], homes[agent, 1] = vacancies[vacancy, 0], vacancies[vacancy, 1]
                vacancies[vacancy, 0], vacancies[vacancy, 1] = i, j
                town[i, j], town[homes[agent, 0], homes[agent, 1]] = 0, kind
                moves[round_] += 1
        movie[round_] = town
    return movie, moves


def truth(homophily: float, density: float) -> str | None:
    if homophily <= LARGEST_STEP:
        return "mixed"
    moving = settle(homophily, density, 48, 3 * ROUNDS, stream(0, "truth"))[1]
    early, late = moving[[ROUNDS // 2, -1]] > RESTLESS
    if early != late:
        return None
    return "restless" if late else "segregated"


SYSTEM = System(
    {"homophily": (0.0, 1.0), "density": (0.5, 0.95)},
    "field",
    simulate,
    truth,
    "The step at 1/4; the share of agents that still move in a larger town, after three times as long",
    noisy=True,
)
