import numpy as np
import pytest
from scipy.integrate import solve_ivp
from scipy.interpolate import CubicSpline
from scipy.optimize import minimize_scalar

from phasescout import Observation
from phasescout.observations.objects import as_observation
from phasescout.observations.particles import unwrapped
from phasescout.observations.times import evenly_sampled, on_even_steps

pytestmark = pytest.mark.filterwarnings("error")
TICKS = np.arange(1000) * 0.2


def uneven(count, end=100):
    steps = np.random.default_rng(0).uniform(0.3, 1.7, count - 1)
    return np.concatenate([[0], np.cumsum(steps) * end / steps.sum()])


def even(times, values, kind="series", **stated):
    found = on_even_steps(as_observation(Observation(values, times, **stated), kind))
    return found.times, found.values


def van_der_pol(stiffness):
    return lambda t, y: [y[1], stiffness * (1 - y[0] ** 2) * y[1] - y[0]]


def brusselator(t, y):
    return [1 - 4 * y[0] + y[0] ** 2 * y[1], 3 * y[0] - y[0] ** 2 * y[1]]


def roessler(c):
    return lambda t, y: [-y[1] - y[2], y[0] + 0.2 * y[1], 0.2 + y[2] * (y[0] - c)]


def test_even_steps_are_left_as_they_are():
    for times, step in ((None, 1.0), (TICKS, 0.2), (np.arange(1000) * 5, 5.0)):
        found = as_observation(Observation(np.sin(TICKS), times), "series")
        assert evenly_sampled(found)[0] is found.values and evenly_sampled(found)[1] == step


@pytest.mark.parametrize("method", ["RK45", "RK23", "DOP853", "LSODA", "BDF"])
@pytest.mark.parametrize("rates", [van_der_pol(1), brusselator], ids=["van der Pol", "Brusselator"])
def test_a_limit_cycle_at_a_solvers_own_steps_repeats(rates, method):
    def mismatch(path):
        """Of a turn with the next, as a share of the spread. The periods are 6.66 and 7.16."""
        times = np.linspace(75, 140, 2000)
        best = minimize_scalar(lambda lag: np.std(path(times + lag) - path(times)), bounds=(6.4, 7.4))
        return best.fun / np.std(path(times) - path(times).mean(axis=0))

    solution = solve_ivp(rates, (0, 150), [1, 0.5], method=method, dense_output=True)
    values, step = evenly_sampled(as_observation((solution.t, solution.y.T), "series"))
    solvers_own = mismatch(lambda times: solution.sol(times).T)
    assert mismatch(CubicSpline(step * np.arange(len(values)), values)) < solvers_own + 0.002


@pytest.mark.parametrize(
    ("rates", "start", "error"),
    [
        (roessler(3.5), [1, 0.5, 0.1], 0.01),
        (roessler(4.3), [1, 0.5, 0.1], 0.04),
        (lambda t, y: [y[1], -y[0] - 0.0002 * y[1]], [1, 0], 0.005),
    ],
    ids=["period 2", "chaos in bands", "slow decay"],
)
def test_what_does_not_repeat_each_turn_is_not_made_to(rates, start, error):
    solution = solve_ivp(rates, (0, 400), start, dense_output=True)
    times, values = even(solution.t, solution.y.T)
    misses = (values - solution.sol(times).T)[len(times) // 2 :]
    assert np.all(misses.std(axis=0) < error * values.std(axis=0))


def test_a_solvers_dense_output_is_used_and_kept(stored):
    solution = solve_ivp(roessler(5.7), (0, 100), [1, 0.5, 0.1], method="DOP853", dense_output=True)
    values, step = evenly_sampled(stored(as_observation(solution, "series")))
    np.testing.assert_allclose(values, solution.sol(step * np.arange(len(values))).T, atol=0.1)


@pytest.mark.parametrize("is_real", [False, True])
def test_jitter_may_be_in_the_stamps_or_in_the_sampling(is_real):
    stamps = TICKS + np.random.default_rng(0).uniform(-0.04, 0.04, 1000)
    times, values = even(stamps, np.sin(stamps if is_real else TICKS))
    np.testing.assert_allclose(values[:, 0], np.sin(times if is_real else TICKS), atol=1e-4)
    assert times[1] - times[0] == pytest.approx(0.2, rel=1e-3)


@pytest.mark.parametrize("decimals", [4, 3, 2])
def test_rounded_stamps_change_no_value(decimals):
    values, step = evenly_sampled(
        as_observation((np.round(np.arange(1000) / 3000, decimals), np.sin(TICKS)), "series")
    )
    np.testing.assert_array_equal(values[:, 0], np.sin(TICKS))
    assert step == pytest.approx(1 / 3000, rel=0.005)


def test_dropped_samples_are_filled_in_and_a_pause_is_not():
    kept = np.delete(TICKS, [5, 600, 601, 900])
    np.testing.assert_allclose(even(kept, np.sin(kept))[1][:, 0], np.sin(TICKS), atol=1e-4)
    kept = np.delete(TICKS, 500)
    np.testing.assert_allclose(even(kept, np.sin(kept))[1][:, 0], np.sin(TICKS), atol=1e-4)
    paused = np.delete(TICKS, np.s_[300:400])
    np.testing.assert_allclose(even(paused, np.sin(paused))[1][:, 0], np.sin(TICKS[400:]), atol=1e-9)


def test_repeated_times_are_a_jump_or_a_restart():
    turn = uneven(30, end=3)
    times = np.concatenate([3 * reset + turn for reset in range(10)])
    grid, values = even(times, np.c_[np.tile(np.exp(turn), 10), np.sin(times)])
    inside = np.abs(grid / 3 - np.rint(grid / 3)) > 1e-9
    np.testing.assert_allclose(values[inside], np.c_[np.exp(grid % 3), np.sin(grid)][inside], atol=1e-3)


@pytest.mark.parametrize("kind", ["phases", "series"])
def test_angles_that_wrap_are_not_drawn_through_the_middle(kind):
    times = uneven(400)
    grid, values = even(times, (times[:, None] * [1, -2] + np.sin(times)[:, None]) % (2 * np.pi), kind)
    exact = grid[:, None] * [1, -2] + np.sin(grid)[:, None]
    np.testing.assert_allclose(np.exp(1j * values), np.exp(1j * exact), atol=1e-3)


def test_unwrapped_phases_may_turn_far_in_one_step():
    times = uneven(50)
    grid, values = even(times, times[:, None] * [5, 7], "phases")
    np.testing.assert_allclose(values, grid[:, None] * [5, 7], atol=1e-9)


@pytest.mark.parametrize("volume", [1, 602.2])
def test_a_gillespie_path_stays_steps(volume):
    rng = np.random.default_rng(0)
    times, counts = rng.exponential(size=3000).cumsum(), 100 + rng.choice([-1, 1], 3000).cumsum()
    grid, values = even(times, counts / volume)
    last = [np.flatnonzero(times <= time + 1e-9)[-1] for time in grid]
    np.testing.assert_array_equal(values[:, 0], counts[last] / volume)


def test_noise_is_neither_amplified_nor_sampled_more_finely():
    rng = np.random.default_rng(0)
    noise = rng.normal(size=(2000, 1))
    _, values = even(rng.exponential(size=2000).cumsum(), noise)
    assert len(values) == 2000 and noise.min() <= values.min() and values.max() <= noise.max()


def test_steps_over_twelve_decades_do_not_fill_the_memory():
    times = np.geomspace(1e-9, 1e3, 5000)
    grid, values = even(times, np.log1p(times))
    assert len(values) <= 32 * 5000
    np.testing.assert_allclose(values[:, 0], np.log1p(grid), atol=1e-6)


def test_fields_keep_their_type_and_particles_their_box():
    times = uneven(200, end=20)
    wave = np.exp(1j * (times[:, None] + np.arange(8))).astype(np.complex64)
    grid, values = even(times, wave, "field")
    np.testing.assert_allclose(
        values, np.exp(1j * (grid[:, None] + np.arange(8))).astype("c8"), atol=1e-4, strict=True
    )
    assert even(times, wave.real > 0, "field")[1].dtype == bool
    speeds = np.random.default_rng(0).uniform(1, 3, (5, 2))
    swarm = Observation(times[:, None, None] * speeds % 4, times, box=4)
    found = on_even_steps(as_observation(swarm, "particles"))
    paths = unwrapped(found)
    np.testing.assert_allclose(paths - paths[0], found.times[:, None, None] * speeds, atol=1e-9)


@pytest.mark.parametrize("count", range(1, 13))
@pytest.mark.parametrize("size", [0, 1, 1e300])
def test_a_short_run_of_any_size_keeps_its_ends(count, size):
    times = uneven(13)[:count]
    _, values = even(times, size * np.cos(times / 30))
    np.testing.assert_allclose(values[[0, -1], 0], size * np.cos(times[[0, -1]] / 30))
