import numpy as np
import pytest
from scipy.integrate import solve_ivp

from phasescout.curiosity import breather_numbers
from phasescout.curiosity.chiral_boundary import EXAMPLES, Outcome, boundary, simulate_grid, simulate_pair
from phasescout.curiosity.two_populations import TwoPopulations, critical_excess

TIMES = np.linspace(0, 40, 81)
EDGE_CASES = {
    "B is 0": TwoPopulations(np.array([[0.5, 0.2], [0.2, 0.5]]), 1.0),
    "no offset": TwoPopulations(np.array([[0.9, 0.1], [0.4, 0.2]]), 0.0),
    "on the boundary": TwoPopulations.reciprocal(0.5, 0.2, 0.1, np.pi / 4),
    "uncoupled": TwoPopulations(np.zeros((2, 2)), 1.0),
}
RANDOM = [
    TwoPopulations(rng.random((2, 2)) ** 2, rng.uniform(0, np.pi / 2))
    for rng in np.random.default_rng(0).spawn(16)
]


def integrate_eq_5(pair, start, times):
    """Each population's own phase, so that Eq. 6 is tested as well."""

    def speeds(_, phases):
        return (pair.coupling * np.sin(phases - phases[:, None] - pair.phase_offset)).sum(axis=1)

    one, other = solve_ivp(speeds, (0, times[-1]), [start, 0], "DOP853", times, rtol=1e-11, atol=1e-11).y
    return one - other


@pytest.mark.parametrize("pair", [*EDGE_CASES.values(), *RANDOM], ids=[*EDGE_CASES, *range(len(RANDOM))])
@pytest.mark.parametrize("start", [0.0, -2.0, 3.0])
def test_the_closed_form_is_the_integrated_phase_difference(pair, start):
    expected = np.exp(1j * integrate_eq_5(pair, start, TIMES))
    np.testing.assert_allclose(np.exp(1j * pair.phase_difference(TIMES, start)), expected, atol=1e-6)


def test_a_period_is_one_lap():
    breathing = [pair for pair in RANDOM if np.isfinite(pair.period)]
    assert 0 < len(breathing) < len(RANDOM)
    for pair in breathing:
        assert abs(integrate_eq_5(pair, 0.0, [pair.period])[0]) == pytest.approx(2 * np.pi)


def test_the_printed_form_is_wrong_only_in_its_a():
    both_vanish = TwoPopulations(np.array([[0.9, 0.1], [0.3, 0.2]]), np.pi / 2)
    np.testing.assert_allclose(both_vanish.as_printed(TIMES), both_vanish.phase_difference(TIMES), atol=1e-9)
    printed, corrected = breather_numbers.closed_form_claims(np.random.default_rng(1), count=4)
    assert (printed.reproduced, corrected.reproduced) == (False, True)


@pytest.mark.parametrize("beta", [0.1, 0.7, 1.4])
@pytest.mark.parametrize("sign", [1, -1])
def test_eq_8_is_where_d_turns_real(beta, sign):
    critical = sign * critical_excess(0.1, beta)
    assert np.isinf(TwoPopulations.reciprocal(2, 0.999 * critical, 0.1, beta).period)
    assert np.isfinite(TwoPopulations.reciprocal(2, 1.001 * critical, 0.1, beta).period)


def test_the_boundary_separates_a_grid_of_simulations():
    grid = simulate_grid(np.random.default_rng(2))
    decided = [run for run in grid if run.outcome != Outcome.NEITHER]
    assert len(decided) >= 0.95 * len(grid)
    assert {run.outcome for run in decided} == {Outcome.BREATHER, Outcome.STABLE}
    for run in decided:
        above = run.ratio > np.interp(run.beta, *boundary())
        assert (run.outcome == Outcome.BREATHER) == above == (run.predicted == Outcome.BREATHER)


def test_the_examples_lie_on_both_sides_and_follow_eq_7():
    runs = [simulate_pair(*point, np.random.default_rng(3)) for point in EXAMPLES]
    assert [run.outcome for run in runs] == [Outcome.BREATHER, Outcome.STABLE]
    for run in runs:
        np.testing.assert_allclose(run.trace.overall, run.closed_form, atol=0.01)
