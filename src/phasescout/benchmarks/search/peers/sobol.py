"""A scrambled Sobol sequence: even in the parameters, and blind to the results."""

import numpy as np
from numpy.random import Generator
from scipy.stats import qmc

from phasescout.base.arrays import Array, stream
from phasescout.benchmarks.search.peers.base import Peer
from phasescout.space.space import Space
from phasescout.strategies.library import Library


class Sobol(Peer):
    batch = 256

    def __init__(self, seed: int) -> None:
        self.seed = seed

    def propose(self, library: Library, space: Space, count: int, rng: Generator) -> Array:
        end = len(library) + count
        sequence = qmc.Sobol(space.dimensions, rng=stream(self.seed, "sobol"))
        return sequence.random_base2(int(np.ceil(np.log2(end))))[len(library) : end]
