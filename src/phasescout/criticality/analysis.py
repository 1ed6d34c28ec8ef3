"""From a sweep to the signatures of criticality, the behaviour and the synergy, for any body."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from phasescout.base.arrays import Arrays, nested
from phasescout.criticality.curves import overtaking, peak, smooth_heat_capacities, spline_peak, transition
from phasescout.criticality.information import decompose_visits
from phasescout.criticality.joint_test import passes
from phasescout.criticality.sweep_record import Point, SweepRecord
from phasescout.criticality.visits import TooManyStates, require_countable
from phasescout.criticality.zipf import ranked_probabilities, spaced_ranks, zipf_slope

SYNERGIES = ("synergy_sensors", "synergy_hidden", "synergy_motors")
KEPT_RANKS = 200


@dataclass(frozen=True)
class Analysis:
    """What could not be counted is NaN, and `summary["note"]` says why."""

    summary: dict[str, Any]
    """The single numbers. Users' programs and stored analyses know them by this name."""
    curves: Arrays
    """Each measure at each β of the sweep."""
    splines: Arrays
    """Both heat capacities on a fine grid of β."""
    ranks: Arrays
    """Probability against rank, at the β nearest 1."""

    def arrays(self) -> Arrays:
        parts = vars(self) | {"summary": {name: np.array([value]) for name, value in self.summary.items()}}
        return {name: array for part, arrays in parts.items() for name, array in nested(part, arrays).items()}


def analyse(record: SweepRecord) -> Analysis:
    notes: list[str] = []
    curves = record.curves
    beta = curves["beta"]
    working = int(np.abs(np.log(beta)).argmin())
    slope, ranks = _zipf(record.points[working], notes)
    curves |= _synergies(record, notes)
    splines = smooth_heat_capacities(beta, curves["path_entropy"], curves["local_heat_capacity"])

    measured: dict[str, Any] = {"neurons": record.units - record.sensors, "zipf_slope": slope}
    measured |= {name: values[working].item() for name, values in curves.items()}
    measured["peak_beta"], measured["peak_height"] = spline_peak(splines["beta"], splines["heat_capacity"])
    measured["local_peak_beta"], measured["local_peak_height"] = spline_peak(
        splines["beta"], splines["local_heat_capacity"]
    )
    gaps = np.abs(splines["heat_capacity"] - splines["local_heat_capacity"])
    measured["gap_below_peak"] = float(gaps[splines["beta"] <= measured["peak_beta"]].max())
    measured["passes"] = all(passes(measured).values())
    if "height" in curves:
        spread = curves["upper_quartile"][0] - curves["lower_quartile"][0]
        measured["transition_beta"] = transition(beta, curves["height"], spread)
    measured["synergy_peak_beta"], measured["synergy_peak_height"] = peak(beta, curves["synergy_sensors"])
    for group in ("hidden", "motors"):
        measured[f"{group}_overtake_beta"] = overtaking(
            beta, curves["synergy_sensors"], curves[f"synergy_{group}"]
        )
    return Analysis(measured | {"note": " ".join(notes)}, curves, splines, ranks)


def _zipf(point: Point, notes: list[str]) -> tuple[float, Arrays]:
    try:
        require_countable(point.measures["unseen"])
    except TooManyStates as reason:
        notes.append(f"No Zipf slope. {reason}")
        return np.nan, {"rank": np.empty(0, dtype=int), "probability": np.empty(0)}
    assert point.visits is not None
    probabilities = ranked_probabilities(point.visits)
    ranks = spaced_ranks(len(probabilities), KEPT_RANKS)
    return zipf_slope(point.visits), {"rank": ranks, "probability": probabilities[ranks - 1]}


def _synergies(record: SweepRecord, notes: list[str]) -> Arrays:
    """Ψ(S; H, M), Ψ(H; S, M) and Ψ(M; S, H) at each β."""
    first_motor = record.units - record.motors
    S, H, M = range(record.sensors), range(record.sensors, first_motor), range(first_motor, record.units)
    synergies = np.full((len(record.points), len(SYNERGIES)), np.nan)
    for row, point in zip(synergies, record.points, strict=True):
        if point.visits is not None:
            with suppress(TooManyStates):
                row[:] = [
                    decompose_visits(point.visits, *roles).synergy
                    for roles in ((S, H, M), (H, S, M), (M, S, H))
                ]
    if missing := np.count_nonzero(np.isnan(synergies[:, 0])):
        notes.append(f"No synergy at {missing} of {len(synergies)} values of β: too many states to count.")
    return dict(zip(SYNERGIES, synergies.T, strict=True))
