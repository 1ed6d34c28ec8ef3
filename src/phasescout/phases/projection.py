"""Which directions of the parameter space decide the phase.

Among 100 knobs every run is far from every other. A projection keeps the few knobs that matter, or a few
weighted sums of them all, whichever lets a run's neighbours tell its phase better.
"""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from scipy.spatial import KDTree

from phasescout.base.arrays import Array

MOST_RUNS = 3000
MOST_DIRECTIONS = 8
WEAK = 0.3
"""The weight of a knob that matters, but less than the others."""
TOLERANCE = 0.003
"""A knob is dropped or weakened if that costs no more of the score than this."""
FEWEST_KNOBS_TO_SUM = 4
GOOD_SCORE = 0.97


@dataclass(frozen=True)
class Relevance:
    projection: Array
    """(columns, directions)."""
    importance: Array
    """For each knob, the share of the score above chance that is lost when its values are shuffled."""


def find_relevance(columns: Array, owner: Array, labels: Array, rng: Generator) -> Relevance:
    """`columns` is (runs, columns), and `owner` gives each column's knob: a categorical knob has several."""
    knobs = owner.max() + 1
    rows = _even_subsample(labels, rng)
    columns, labels = columns[rows], np.unique(labels[rows], return_inverse=True)[1]
    weights = np.zeros(knobs)
    ranked = np.argsort(-_dependence(columns, owner, labels), kind="stable")[:MOST_DIRECTIONS]
    weights[ranked] = 1
    if labels.max() == 0:
        return Relevance(_scaling(weights[owner]), np.zeros(knobs))

    # A little noise, or runs that tie in the knobs that are kept would all have the same neighbours.
    columns = columns + 1e-9 * rng.standard_normal(columns.shape)
    for knob in [*ranked[::-1]] * 2:
        weights = _lightened(weights, knob, columns, owner, labels)
    projection = _scaling(weights[owner])
    if knobs >= FEWEST_KNOBS_TO_SUM and _sums_do_better(columns, labels, projection, rng):
        projection = _sums(columns, labels)
    return Relevance(projection, _importance(columns, owner, labels, projection, rng))


def _even_subsample(labels: Array, rng: Generator) -> Array:
    """Thin only the large phases."""
    order = rng.permutation(len(labels))
    place_in_phase = np.empty(len(labels), int)
    for label in np.unique(labels):
        members = order[labels[order] == label]
        place_in_phase[members] = np.arange(len(members))
    return np.argsort(place_in_phase, kind="stable")[:MOST_RUNS]


def _dependence(columns: Array, owner: Array, labels: Array, bins: int = 6) -> Array:
    """For each knob, the largest χ² between the phase and one of its columns, over its degrees of freedom."""
    dependence = np.zeros(owner.max() + 1)
    for column, knob in zip(columns.T, owner, strict=True):
        counts = np.zeros((bins, labels.max() + 1))
        np.add.at(counts, (np.clip(column * bins, 0, bins - 1).astype(int), labels), 1)
        counts = counts[counts.any(axis=1)]
        expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / len(labels)
        chi_squared = ((counts - expected) ** 2 / expected).sum() / max(len(counts) - 1, 1)
        dependence[knob] = max(dependence[knob], chi_squared)
    return dependence


def _scaling(weights: Array) -> Array:
    return np.diag(weights / weights.max())[:, weights > 0]


def _lightened(weights: Array, knob: int, columns: Array, owner: Array, labels: Array) -> Array:
    if weights[knob] == 0 or np.count_nonzero(weights) == 1:
        return weights
    options = [np.where(np.arange(len(weights)) == knob, weight, weights) for weight in (0, WEAK, 1)]
    scores = np.array([_score(columns @ _scaling(option[owner]), labels) for option in options])
    # A weak knob has to earn its weight twice over: against dropping it, and against leaving it whole.
    return options[int(np.argmax(scores + np.array([TOLERANCE, -TOLERANCE, 0])))]


def _score(places: Array, labels: Array, moved: Array | None = None, count: int = 3) -> float:
    """How often the nearest other runs share a run's phase, seen from `moved` if that is given."""
    count = min(count, len(labels) - 1)
    _, found = KDTree(places).query(places if moved is None else moved, count + 1)
    itself_last = np.argsort(found == np.arange(len(labels))[:, None], axis=1, kind="stable")
    others = np.take_along_axis(found, itself_last[:, :count], axis=1)
    return float(np.average((labels[others] == labels[:, None]).mean(axis=1), weights=_balance(labels)))


def _balance(labels: Array) -> Array:
    """Weights that give a rare phase a say, though a handful of runs not as much as a large phase."""
    weights = 1 / np.maximum(np.bincount(labels), 20)[labels]
    return weights / weights.sum()


def _sums(columns: Array, labels: Array) -> Array:
    """The weighted sums of the knobs along which a logistic regression tells the phases apart."""
    from sklearn.linear_model import LogisticRegression  # slow to import, and most atlases do without

    model = LogisticRegression(C=10, solver="newton-cg", tol=1e-3)
    slopes = model.fit(columns - columns.mean(axis=0), labels).coef_
    _, strengths, directions = np.linalg.svd(slopes, full_matrices=False)
    kept = np.flatnonzero(strengths >= 0.05 * strengths[0])[:MOST_DIRECTIONS]
    return directions[kept].T * strengths[kept] / strengths[0]


def _sums_do_better(columns: Array, labels: Array, projection: Array, rng: Generator) -> bool:
    """Judged on runs that the regression has not seen: 100 free slopes can fit anything."""
    seen, unseen = np.split(rng.permutation(len(labels)), [2 * len(labels) // 3])
    if len(unseen) < 20 or len(np.unique(labels[seen])) < 2:
        return False
    to_beat = _score(columns[unseen] @ projection, labels[unseen])
    if to_beat >= GOOD_SCORE:
        return False
    return _score(columns[unseen] @ _sums(columns[seen], labels[seen]), labels[unseen]) > to_beat + 0.01


def _importance(columns: Array, owner: Array, labels: Array, projection: Array, rng: Generator) -> Array:
    places, weights = columns @ projection, _balance(labels)
    score = _score(places, labels)
    chance = weights @ (np.bincount(labels) / len(labels))[labels]
    importance = np.zeros(owner.max() + 1)
    # The projection was chosen for its score, so a small lead over chance means nothing.
    if score - chance < 4 * np.sqrt(chance * (1 - chance) * (weights @ weights) / 2):
        return importance
    for knob in np.unique(owner[projection.any(axis=1)]):
        own = columns[:, owner == knob]
        moved = places + (rng.permutation(own) - own) @ projection[owner == knob]
        importance[knob] = (score - _score(places, labels, moved)) / (score - chance)
    return importance.clip(0, 1)
