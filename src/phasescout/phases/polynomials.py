"""Smooth functions of the knobs, to fit to a feature."""

from itertools import combinations_with_replacement
from math import comb

import numpy as np
from numpy.polynomial.legendre import legvander

from phasescout.base.arrays import Array

HIGHEST_DEGREE = 6
RIDGE = 1e-9
"""For each row. It only keeps a fit defined where the runs do not fix every term."""


def count_terms(knobs: int, degree: int) -> int:
    return comb(knobs + degree, degree)


def highest_degree(knobs: int, most_terms: float) -> int:
    """0 if even a plane has more terms."""
    return sum(count_terms(knobs, degree) <= most_terms for degree in range(1, HIGHEST_DEGREE + 1))


def terms_at(places: Array, degree: int) -> Array:
    """(runs, terms): products of Legendre's polynomials over the runs' extent, in order of their degree."""
    knobs = places.shape[1]
    ladders = legvander(2 * (places - places.min(axis=0)) / (np.ptp(places, axis=0) + 1e-12) - 1, degree)
    powers = [
        np.bincount(np.array(term, int), minlength=knobs)
        for total in range(degree + 1)
        for term in combinations_with_replacement(range(knobs), total)
    ]
    return ladders[:, np.arange(knobs), np.array(powers)].prod(axis=2)


def fit(terms: Array, values: Array, weights: Array | float = 1.0) -> Array:
    """The coefficients, by least squares."""
    weighted = terms.T * weights
    return np.linalg.solve(weighted @ terms + RIDGE * len(terms) * np.eye(terms.shape[1]), weighted @ values)
