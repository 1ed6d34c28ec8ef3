"""Random numbers inside kernels: SplitMix64, started from a key that the caller's generator draws."""

import numpy as np
from numba import njit
from numpy.random import Generator


def new_key(rng: Generator) -> np.uint64:
    return rng.integers(2**64, dtype=np.uint64)


@njit
def draw(key: np.uint64) -> tuple[np.uint64, np.uint64]:
    """The next key, and 64 random bits."""
    key += np.uint64(0x9E3779B97F4A7C15)
    bits = (key ^ (key >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return key, bits ^ (bits >> np.uint64(31))


@njit
def stirred(bits: np.uint64) -> np.uint64:
    """Knuth's linear congruential step, which gets a few more numbers (the high bits) from one draw."""
    return bits * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)


@njit
def below(bits: np.uint64, count: int) -> np.uint64:
    """A whole number under `count`."""
    return ((bits >> np.uint64(32)) * np.uint64(count)) >> np.uint64(32)
