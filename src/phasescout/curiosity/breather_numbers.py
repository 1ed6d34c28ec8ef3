"""The numbers behind Fig. 5, and its claims."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.random import Generator
from scipy.integrate import solve_ivp

from phasescout.base.arrays import Array
from phasescout.curiosity.breather import Breather, Findings
from phasescout.curiosity.chiral_boundary import Outcome, PairRun
from phasescout.curiosity.trace_table import trace_table
from phasescout.curiosity.two_populations import TwoPopulations
from phasescout.tables.claims import Claim, mostly, spread, tally

EXACT = 1e-6
"""Radians within which a closed form counts as the solution of Eq. 6."""
AGREEMENT = 0.95
"""The share of the grid on which a boundary must be right. The simulations are finite, and Eq. 8 is not."""


def breather_table(findings: Sequence[Findings], shown: Breather | None) -> pd.DataFrame:
    columns = ["replicate", "run", "shown", "period", "two_against_one", "pair_gap", *findings[0].names]
    rows = [
        (found.replicate, b.run, b is shown, b.period, b.is_two_against_one, b.pair_gap, *b.parameters)
        for found in findings
        for b in found.breathers
    ]
    return pd.DataFrame(rows, columns=columns)


def shown_table(shown: Breather | None) -> pd.DataFrame:
    if shown is None:
        return pd.DataFrame(columns=["time", "overall"])
    phases = {f"phase_{k}": values for k, values in enumerate(shown.phases.T, 1)}
    return trace_table([shown.trace], "trace").drop(columns="trace").assign(**phases)


def grid_table(grid: Sequence[PairRun]) -> pd.DataFrame:
    rows = [(run.beta, run.ratio, run.outcome, run.predicted, run.pair.period) for run in grid]
    return pd.DataFrame(
        rows, columns=["beta", "excess_over_inter", "simulated", "predicted", "predicted_period"]
    )


def example_table(examples: Sequence[PairRun]) -> pd.DataFrame:
    return trace_table([run.trace for run in examples], "example").assign(
        beta=np.concatenate([np.full_like(run.psi, run.beta) for run in examples]),
        excess_over_inter=np.concatenate([np.full_like(run.psi, run.ratio) for run in examples]),
        closed_form=np.concatenate([run.closed_form for run in examples]),
    )


def search_claims(findings: Sequence[Findings]) -> list[Claim]:
    counts = np.array([len(found.breathers) for found in findings])
    locked = np.array([sum(each.is_two_against_one for each in found.breathers) for found in findings])
    in_phase = np.array([sum(each.pair_is_in_phase for each in found.breathers) for found in findings])
    return [
        Claim(
            "curiosity",
            "Fig. 5A: the three-population search finds a chiral breather",
            "found",
            f"{spread(counts, 0)} of {findings[0].runs} runs; some in {tally(counts)}",
            mostly(counts),
        ),
        Claim(
            "curiosity",
            "Fig. 5A: there is one in which two populations are in phase while the third laps them",
            "found",
            f"{spread(in_phase, 1)} runs, of {spread(locked, 0)} in which two share a mean frequency; "
            f"some in {tally(in_phase)}",
            mostly(in_phase),
        ),
    ]


def closed_form_claims(rng: Generator, count: int = 20) -> list[Claim]:
    """Eq. 7 against Eq. 6 integrated numerically, at random couplings and phase offsets."""
    times = np.linspace(0, 30, 61)
    printed, corrected = [], []
    for _ in range(count):
        pair = TwoPopulations(rng.random((2, 2)), rng.uniform(0, np.pi / 2))
        psi = _integrated(pair, times)
        printed.append(_largest_angle(pair.as_printed(times) - psi))
        corrected.append(_largest_angle(pair.phase_difference(times) - psi))
    return [
        Claim(
            "curiosity",
            f"Eq. 7, {version}, solves Eq. 6",
            "exactly",
            f"largest error {max(errors):.2g} rad over {count} random couplings",
            max(errors) < EXACT,
        )
        for version, errors in (("as printed", printed), ("with A = √2 (K12 + K21) cos α", corrected))
    ]


def boundary_claims(grid: Sequence[PairRun]) -> list[Claim]:
    undecided = sum(run.outcome == Outcome.NEITHER for run in grid)
    versions = {
        "as printed": [run.outcome == run.predicted_as_printed for run in grid],
        "with ΔK = K11 − K22": [run.outcome == run.predicted for run in grid],
    }
    return [
        Claim(
            "curiosity",
            f"Fig. 5C: Eq. 8, {version}, separates chiral breathers from stable chiral states at N = 32",
            "at the points shown",
            f"right in {tally(right, 'simulations')}, of which {undecided} are in neither state",
            bool(np.mean(right) >= AGREEMENT),
        )
        for version, right in versions.items()
    ]


def _integrated(pair: TwoPopulations, times: Array) -> Array:
    span = times[0], times[-1]
    return solve_ivp(lambda _, psi: pair.drift(psi), span, [0.0], "DOP853", times, rtol=1e-11, atol=1e-11).y[
        0
    ]


def _largest_angle(differences: Array) -> float:
    return float(np.abs(np.angle(np.exp(1j * differences))).max())
