"""A smooth function whose sign tells two phases apart, with the doubt that the runs leave about it.

This is Gaussian process classification by expectation propagation (Rasmussen and Williams 2006, sections 3.6
and 5.5.2), with a step as the likelihood. A run says only on which side it lies, so a crowd of runs does not
push a boundary away. scikit-learn's classifier has a logistic likelihood, which blurs a sharp boundary.
"""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import blas, lapack
from scipy.special import erfcx

from phasescout.base.arrays import Array

BEND, BEND_DOUBT = 2.0, 1.3
"""A boundary is expected to turn this often across the space; and the standard deviation of its logarithm."""
NOISE, NOISE_DOUBT = 0.001, 2.0
"""The same for grain and blur, as parts of the function's height."""
FIRST_NOISE = 0.03
"""Learning starts with more, since a wrong label under too little noise throws the function far off."""
GRAIN_SIZE = 0.03
"""Of a knob's range."""
DAMPING = 0.6
"""All runs are updated at once, which overshoots where they say the same."""
STRIDE = 0.5
"""The most by which a round changes the logarithm of a scale."""
STEEP = 3.0
"""A gradient of the log evidence from which the stride is nearly full."""
SETTLING = 3
"""The last rounds leave the scales as they are."""
LEAST_NEWS = 1e-4
"""Keeps a run that tells nothing, or everything, from making the matrix singular."""


@dataclass(frozen=True)
class Scales:
    knobs: Array
    """For each column, its length in distances between runs."""
    logs: Array
    """The logarithms of the bends, the grain and the blur."""

    @classmethod
    def expected(cls, knobs: Array, noise: float = FIRST_NOISE) -> "Scales":
        return cls(knobs, np.log([*(BEND * knobs / np.linalg.norm(knobs)), noise, noise]))

    @property
    def bends(self) -> Array:
        """For each column, one over the length on which the function changes."""
        return np.exp(self.logs[:-2])

    @property
    def grain(self) -> float:
        """The variance of detail that only near runs share, such as a ragged edge or an islet."""
        return np.exp(2 * self.logs[-2])

    @property
    def blur(self) -> float:
        """The variance that no two runs share: chance, or wrong labels."""
        return np.exp(2 * self.logs[-1])

    def smooth(self, first: Array, second: Array) -> Array:
        """1 / √(1 + distance²): the rational quadratic kernel, which mixes all lengths."""
        squares = _one_plus_squares(first, second, self.bends)
        return np.divide(1, np.sqrt(squares, out=squares), out=squares)

    def grainy(self, first: Array, second: Array, variance: float = 1.0) -> Array:
        """The cube of that kernel, on a shorter length."""
        squares = _one_plus_squares(first, second, self.knobs / GRAIN_SIZE)
        squares *= np.sqrt(squares)
        return np.divide(variance, squares, out=squares)

    def covariance(self, first: Array, second: Array) -> Array:
        covariance = self.smooth(first, second)
        covariance += self.grainy(first, second, self.grain)
        return covariance


def _one_plus_squares(first: Array, second: Array, bends: Array) -> Array:
    """1 + distance² for each pair. Two more columns add the rows' own squares within the one product."""
    weights = bends * bends
    left, right = np.ones((len(first), len(bends) + 2)), np.ones((len(second), len(bends) + 2))
    left[:, 2:], right[:, 2:] = first, second * (-2 * weights)
    left[:, 0], right[:, 1] = first**2 @ weights, second**2 @ weights + 1
    return left @ right.T


@dataclass(frozen=True)
class Surface:
    scales: Scales
    runs: Array
    weights: Array
    whitening: Array
    """The inverse of the Cholesky factor of the runs' covariance."""

    def height(self, columns: Array) -> Array:
        return self.scales.covariance(columns, self.runs) @ self.weights

    def variance(self, columns: Array) -> Array:
        return self._variance(self.scales.covariance(columns, self.runs))

    def covariance(self, columns: Array) -> Array:
        known = self._whitened(self.scales.covariance(columns, self.runs))
        return self.scales.covariance(columns, columns) - known @ known.T

    def margin(self, columns: Array) -> Array:
        """The height, in standard deviations of what a new run would show."""
        height = (with_runs := self.scales.covariance(columns, self.runs)) @ self.weights
        return height / np.sqrt(self._variance(with_runs) + self.scales.blur)

    def _variance(self, with_runs: Array) -> Array:
        known = self._whitened(with_runs)
        return np.maximum(1 + self.scales.grain - np.einsum("ij,ij->i", known, known), 1e-14)

    def _whitened(self, with_runs: Array) -> Array:
        """`with_runs @ whitening.T`, which takes the place of `with_runs`."""
        return blas.dtrmm(1, self.whitening, with_runs.T, lower=True, overwrite_b=True).T


def fit_surface(runs: Array, sides: Array, scales: Scales, rounds: int) -> Surface:
    """`sides` are 1 or -1. Each round renews what each run is taken to say, and steps the scales on."""
    precision, pull, usual = np.ones(len(runs)), sides.astype(float), Scales.expected(scales.knobs, NOISE)
    smooth, grainy = scales.smooth(runs, runs), scales.grainy(runs, runs)
    for left in range(rounds, -1, -1):
        covariance = scales.grain * grainy
        covariance += smooth
        covariance.flat[:: len(runs) + 1] += scales.blur + 1 / precision
        factor = lapack.dpotrf(covariance.T, lower=True, overwrite_a=True)[0]
        whitening = lapack.dtrtri(factor, lower=True, overwrite_c=True)[0]
        weights = whitening @ (pull / precision) @ whitening
        if not left:
            break
        # What all the other runs say about each run, from the diagonal of the covariance's inverse.
        diagonal = np.einsum("ij,ij->j", whitening, whitening)
        mean = pull / precision - weights / diagonal
        variance = np.maximum(1 / diagonal - 1 / precision, scales.blur)
        new_precision, new_pull = _messages(mean, variance, sides)
        precision += DAMPING * (new_precision - precision)
        pull += DAMPING * (new_pull - pull)
        if SETTLING < left < rounds:
            scales = _stepped(scales, usual, runs, _surplus(whitening, weights), smooth, grainy)
            smooth = scales.smooth(runs, runs)
    return Surface(scales, runs, weights, whitening)


def _messages(mean: Array, variance: Array, sides: Array) -> tuple[Array, Array]:
    """The Gaussian measurement that does to each belief what cutting it off at 0 does.

    As its precision, and its precision times its mean.
    """
    margin = sides * mean / np.sqrt(variance)
    shift = np.sqrt(2 / np.pi) / erfcx(-margin / np.sqrt(2))
    news = np.clip(shift * (shift + margin), LEAST_NEWS, 1 - LEAST_NEWS)
    precision = news / (1 - news) / variance
    return precision, precision * (mean + sides * np.sqrt(variance) * shift / news)


def _surplus(whitening: Array, weights: Array) -> Array:
    """The weights' outer product less the covariance's inverse, folded into one triangle at half the work.

    It takes the place of `whitening`.
    """
    inverse = lapack.dlauum(whitening, lower=True, overwrite_c=True)[0]
    surplus = blas.dsyrk(2, weights[:, None], -2, inverse, lower=True, overwrite_c=True).T
    surplus.flat[:: len(weights) + 1] /= 2
    return surplus


def _stepped(
    scales: Scales, usual: Scales, runs: Array, surplus: Array, smooth: Array, grainy: Array
) -> Scales:
    """Uphill in the evidence, whose gradient is half the sum of `surplus` times that of the covariance."""
    places, pulls = runs * scales.bends, surplus * smooth
    pulls *= smooth
    pulls *= smooth
    halves = np.full(len(runs), 0.5)
    of_bends = ((pulls @ places) * places).sum(axis=0) - (pulls @ halves + halves @ pulls) @ places**2
    gradient = np.append(of_bends, [scales.grain * np.vdot(surplus, grainy), scales.blur * surplus.trace()])
    gradient -= (scales.logs - usual.logs) / np.array([BEND_DOUBT] * len(of_bends) + [NOISE_DOUBT] * 2) ** 2
    return Scales(scales.knobs, scales.logs + STRIDE * np.tanh(gradient / STEEP))
