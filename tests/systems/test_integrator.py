"""The integrator against closed forms and scipy."""

import numpy as np
import pytest
from scipy.integrate import solve_ivp

from phasescout.base.errors import InputError
from phasescout.systems.coherence import coherence
from phasescout.systems.kuramoto import integrate
from phasescout.systems.lanes import WIDTH
from phasescout.systems.taylor import ORDER, advance


def random_system(populations, size, seed=0):
    rng, count = np.random.default_rng(seed), populations * size
    coupling = rng.uniform(-0.5, 1, (populations, populations))
    return rng.uniform(0, 2 * np.pi, count), rng.normal(0, 0.3, count), coupling, rng.uniform(0, np.pi / 2)


def all_pairs(phases, frequencies, coupling, phase_offset, times):
    size = len(phases) // len(coupling)
    pairs = np.kron(coupling, np.ones((size, size)) / size)

    def equation_10(_, angles):
        return frequencies + (pairs * np.sin(angles - angles[:, None] - phase_offset)).sum(axis=1)

    return solve_ivp(equation_10, (0, times[-1]), phases, "DOP853", times, rtol=1e-13, atol=1e-13).y.T


@pytest.mark.parametrize(
    ("populations", "size"), [(1, 1), (1, 33), (2, 16), (3, 10), (5, 1), (4, 3), (10, 2)]
)
def test_dense_output_equals_all_pairs(populations, size):
    system, times = random_system(populations, size), np.linspace(0, 15, 400)
    exact = all_pairs(*system, times)
    np.testing.assert_allclose(integrate(*system, times), exact, atol=1e-4, rtol=0)
    np.testing.assert_allclose(integrate(*system, times, tolerance=1e-14), exact, atol=1e-9, rtol=0)


def test_order_of_convergence():
    """For two oscillators tan(gap / 2) decays as exp(−Kt). One step errs by step^(ORDER + 1)."""

    def error(step):
        phases, present, pull = np.zeros((1, WIDTH)), np.zeros((1, WIDTH)), np.array([[0.5 + 0j]])
        phases[0, 0], present[0, :2] = np.pi / 2, 1
        ((end,),) = advance(phases, np.zeros((1, WIDTH)), present, pull, np.array([step]), step, 1e9)
        return abs(end[0] - end[1] - 2 * np.arctan(np.exp(-step)))

    assert np.log2(error(0.4) / error(0.2)) == pytest.approx(ORDER + 1, abs=0.2)


def test_a_detuned_pair_slips_at_adlers_period():
    period = 2 * np.pi / np.sqrt(0.5**2 - 0.4**2)
    phases = integrate(np.zeros(2), np.array([0.5, 0]), np.array([[0.4]]), 0, period * np.arange(30))
    np.testing.assert_allclose(phases[:, 0] - phases[:, 1], 2 * np.pi * np.arange(30), atol=1e-4)


def test_synchrony_is_reached_to_rounding_and_rotates_at_its_closed_form():
    start = np.random.default_rng(0).uniform(0, 6, 10)
    phases = integrate(start, np.zeros(10), np.array([[1.0]]), 0.3, np.array([700.0, 750]))
    assert np.abs(np.sin(phases - phases[:, :1])).max() < 1e-11
    np.testing.assert_allclose(coherence(phases), 1)
    np.testing.assert_allclose(phases[1] - phases[0], -50 * np.sin(0.3))


def test_a_common_frequency_only_rotates():
    phases, frequencies, *interaction = random_system(2, 5)
    times = np.linspace(0, 10, 5)
    rotating = integrate(phases, frequencies + 300, *interaction, times) - 300 * times[:, None]
    np.testing.assert_allclose(rotating, integrate(phases, frequencies, *interaction, times), atol=1e-4)


def test_uncoupled_oscillators_drift_freely():
    phases = integrate([0, 1, 2], [1, 0, -2], [[0]], 0, [0, 0, 1e6])
    np.testing.assert_array_equal(phases, [[0, 1, 2], [0, 1, 2], [1e6, 1, 2 - 2e6]])


def test_the_times_asked_for_do_not_change_the_run():
    system, times = random_system(3, 10), np.linspace(0, 750, 3001)
    np.testing.assert_array_equal(integrate(*system, times)[2250::125], integrate(*system, times[2250::125]))


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"phases": np.zeros(5), "frequencies": np.zeros(5)}, "equal populations"),
        ({"frequencies": np.zeros(2)}, "one of each"),
        ({"coupling": np.ones((2, 3))}, "populations, populations"),
        ({"coupling": np.full((2, 2), np.nan)}, "finite"),
        ({"coupling": np.full((2, 2), 1e12)}, "smaller"),
        ({"phases": [0, np.nan, 0, 0]}, "finite"),
        ({"phase_offset": np.inf}, "finite"),
        ({"times": [1, np.inf]}, "finite"),
        ({"times": [2, 1]}, "increase"),
        ({"times": [-1]}, "increase"),
        ({"times": [0, np.nan]}, "increase"),
        ({"times": []}, "one or more"),
        ({"tolerance": 0}, "tolerance"),
    ],
)
def test_bad_input_is_named(change, words):
    good = {"phases": np.zeros(4), "frequencies": np.zeros(4), "coupling": np.eye(2), "phase_offset": 0}
    with pytest.raises(InputError, match=words):
        integrate(**good | {"times": [1]} | change)
