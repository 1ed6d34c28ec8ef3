"""Signatures and synergy of any (time, units) array of binary states, whatever produced it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from phasescout.base.arrays import Array
from phasescout.base.errors import InputError
from phasescout.criticality.information import Decomposition, decompose_visits
from phasescout.criticality.visits import MOST_UNSEEN, Visits, pack, tally
from phasescout.criticality.zipf import ranked_probabilities, zipf_slope

BETAS = np.geomspace(0.1, 10, 201)


@dataclass(frozen=True)
class Signatures:
    probabilities: Array
    """Of the states seen, by rank."""
    zipf_slope: float
    beta: Array
    heat_capacity: Array
    """For each unit, of the distribution P(s)**β. NaN at a β that rests on states too rare to count."""
    peak_beta: float
    peak_height: float
    """Both are NaN if the heat capacity has no peak within the β at which it is known."""


def signatures(states: ArrayLike) -> Signatures:
    """Zipf's law and the heat capacity, from states alone. Raises `TooManyStates` on too few steps."""
    visits = _visits(states)
    probabilities, heat_capacity = ranked_probabilities(visits), _tempered_heat_capacity(visits)
    known = np.flatnonzero(~np.isnan(heat_capacity))
    highest = known[heat_capacity[known].argmax()]
    peak = (
        (BETAS[highest].item(), heat_capacity[highest].item())
        if known[0] < highest < known[-1]
        else (np.nan, np.nan)
    )
    return Signatures(probabilities, zipf_slope(visits), BETAS.copy(), heat_capacity, *peak)


def synergy(
    states: ArrayLike, target: int | Sequence[int], first: int | Sequence[int], second: int | Sequence[int]
) -> Decomposition:
    """What the columns `first` and `second` tell about the columns `target`, in four parts, in bits."""
    visits = _visits(states)
    groups = {"target": target, "first": first, "second": second}
    return decompose_visits(visits, *(_columns(name, group, visits.units) for name, group in groups.items()))


def _tempered_heat_capacity(visits: Visits) -> Array:
    """β² times the variance of the energy -log P(s), over all states with the same count at once."""
    counts, multiplicity = np.unique(visits.counts, return_counts=True)
    energy = np.log(counts[-1] / counts)
    weights = multiplicity * np.exp(-np.outer(BETAS, energy))
    weights /= weights.sum(axis=1, keepdims=True)
    variance = (weights * (energy - (weights @ energy)[:, None]) ** 2).sum(axis=1)
    unseen = weights[:, counts == 1].sum(axis=1)
    return np.where(unseen <= MOST_UNSEEN, BETAS**2 * variance / visits.units, np.nan)


def _visits(states: ArrayLike) -> Visits:
    try:
        array = np.asarray(states)
    except ValueError:
        raise InputError("The rows of `states` differ in length. Give every step the same units.") from None
    if array.ndim != 2 or not array.size or array.dtype.kind not in "biuf":
        raise InputError(
            f"`states` has shape {array.shape} and type {array.dtype}. Give numbers or booleans, "
            "with a row for each step and a column for each unit."
        )
    active = array == 1
    if not any((active | (array == off)).all() for off in (0, -1)):
        raise InputError(
            f"`states` is not binary: its values include {np.unique(array)[:5].tolist()}. "
            "Use 0 and 1, -1 and 1, or booleans, as in `states > threshold`."
        )
    return tally(pack(active), array.shape[1])


def _columns(name: str, group: int | Sequence[int], units: int) -> list[int]:
    columns = np.atleast_1d(group)
    if (
        columns.ndim > 1
        or columns.dtype.kind not in "iu"
        or not ((-units <= columns) & (columns < units)).all()
    ):
        raise InputError(f"`{name}` is {group!r}. Give one or more column numbers from 0 to {units - 1}.")
    return columns.tolist()
