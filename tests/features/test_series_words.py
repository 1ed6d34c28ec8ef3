"""Words for time series, against systems whose behaviour is known in closed form or from the literature."""

import numpy as np
import pytest
from runs import integrate, iterate, logistic, words
from scipy.signal import butter, lfilter

from phasescout.benchmarks.maps.development import hastings_powell
from phasescout.features.table import feature_map
from phasescout.systems import lorenz

TIME = np.arange(1000)


def said(runs):
    return [words("series", run) for run in runs]


@pytest.mark.parametrize("times", [300, 3000])
@pytest.mark.parametrize("noise", [0.0, 0.005])
def test_the_logistic_map_doubles_its_period_where_may_says(noise, times):
    rng = np.random.default_rng(0)
    expected = {
        2.8: "white noise" if noise else "at rest",
        3.2: "periodic, period 2",
        3.5: "periodic, period 4",
        3.56: "periodic, period 8",
        3.65: "chaotic",
        3.835: "periodic, period 3",
        3.99: "chaotic",
    }
    runs = [logistic(r, times) + noise * rng.standard_normal((times, 1)) for r in expected]
    assert said(runs) == list(expected.values())


def test_a_map_past_a_neimark_sacker_bifurcation_is_not_periodic_until_it_locks():
    runs = [iterate(lambda x, y, a=a: (a * x * (1 - y), x), (0.3, 0.3), 1000) for a in (1.8, 2.1, 2.19)]
    assert said(runs) == ["at rest", "regular oscillation", "periodic, period 7"]


def test_rossler_cascade_at_the_textbook_values():
    def rossler(c):
        def velocity(_, state):
            x, y, z = state
            return [-y - z, x + 0.1 * y, 0.1 + z * (x - c)]

        return integrate(velocity, [5, 1, 0], 500, 2500, method="LSODA", rtol=1e-7, atol=1e-9)

    runs = [rossler(c) for c in (4, 6, 8.5, 12, 14)]
    expected = [*(f"periodic, period {turns}" for turns in (1, 2, 4, 3)), "chaotic"]
    assert said(runs) == said(run[:, 0] for run in runs) == expected


def test_lorenz_rest_chaos_and_windows_in_any_units():
    runs = [lorenz.simulate(rho) for rho in (0.5, 10, 28, 60, 100.5, 160)]
    assert [each.split(",")[0] for each in said(runs)] == ["at rest"] * 2 + ["chaotic"] * 2 + ["periodic"] * 2
    assert said(run * [1e-9, 3, 1e12] + [0, 273, -1e13] for run in runs) == said(runs)


def test_strange_attractors_are_chaotic():
    henon = iterate(lambda x, y: (1 - 1.4 * x * x + y, 0.3 * x), (0.1, 0.1))

    def driven(time, state):  # Baker and Gollub's pendulum
        return [state[1], -state[1] / 2 - np.sin(state[0]) + 1.5 * np.cos(2 * time / 3)]

    angle, speed = integrate(driven, [0, 0], 1500, 4000, rtol=1e-6).T
    mackey_glass = [1.2] * 171  # a delay of 17, in steps of 0.1
    for _ in range(30_000):
        now, then = mackey_glass[-1], mackey_glass[-171]
        mackey_glass.append(now + 0.1 * (0.2 * then / (1 + then**10) - 0.1 * now))
    runs = [henon, henon[:, 0], np.c_[np.cos(angle), np.sin(angle), speed], mackey_glass[::10]]
    assert said([*runs, hastings_powell.simulate(3.0, 0.01)]) == ["chaotic"] * 5


@pytest.mark.parametrize("length", [200, 1000, 4000])
def test_noise_through_a_linear_filter_is_never_chaotic(length):
    rng = np.random.default_rng(length)
    for _ in range(25):
        pole = np.exp(-(10 ** rng.uniform(-2, -0.5)) + 1j * rng.uniform(0.1, 1))
        filters = ([1], [1, -2 * pole.real, abs(pole) ** 2]), butter(4, rng.uniform(0.02, 0.5))
        runs = [lfilter(*each, rng.normal(size=length + 500))[500:] for each in filters]
        assert set(said(runs)) <= {"noisy oscillation", "irregular oscillation", "fluctuating", ""}


def test_a_resonance_that_noise_drives_is_an_oscillation_and_no_more():
    """The forecast's gain scatters about zero, so some runs get only the weaker word."""
    runs = lfilter([1], [1, -1.96 * np.cos(0.3), 0.98**2], np.random.default_rng(0).normal(size=(20, 4000)))
    assert set(said(runs)) == {"noisy oscillation", "irregular oscillation"}


def test_the_full_logistic_map_is_chaotic_though_its_spectrum_is_white():
    assert said(logistic(4.0, times) for times in (300, 3000, 30_000)) == ["chaotic"] * 3


def test_a_noisy_limit_cycle_is_never_chaotic():
    rng = np.random.default_rng(0)
    noise, damping = np.geomspace(0.01, 1, 30), rng.uniform(0.5, 5, 30)
    x, v, path = np.full(30, 2.0), np.zeros(30), []
    for kick in rng.normal(size=(30_000, 30)):
        x, v = x + 0.01 * v, v + 0.01 * (damping * (1 - x * x) * v - x) + 0.1 * noise * kick
        path.append((x, v))
    runs = np.array(path[::15]).transpose(2, 0, 1)
    assert said(runs)[0] == "periodic, period 1"
    assert "chaotic" not in said([*runs, *runs[..., 0]])


def izhikevich(reset, current):
    v, u, path = -65.0, -13.0, []
    for _ in range(30_000):
        v, u = v + 0.1 * (0.04 * v * v + 5 * v + 140 - u + current), u + 0.002 * (0.2 * v - u)
        path.append(min(v, 30))
        v, u = (reset, u + 2) if v >= 30 else (v, u)
    return np.reshape(path, (-1, 5)).max(axis=1)


def test_a_neuron_under_euler_steps_fires_periodically():
    assert set(said(izhikevich(-65, current) for current in range(5, 15))) == {"periodic, period 1"}
    assert words("series", izhikevich(-50, 10)).startswith("bursting")
    assert words("series", izhikevich(-65, 1)) == "at rest"


def test_bursts_are_told_from_tonic_spikes_and_counted():
    def spikes(offsets):
        since = np.arange(4000)[:, None] % 200.3 - np.array(offsets)
        return np.exp(-((since / 1.5) ** 2)).sum(axis=1) + 0.1 * np.sin(2 * np.pi * np.arange(4000) / 200.3)

    assert said([spikes([40]), spikes([30, 42, 55, 70])]) == [
        "periodic, period 1",
        "bursting, 4 spikes a burst",
    ]


@pytest.mark.parametrize("dropped", [0, 1000])
def test_a_solvers_jitter_about_a_fixed_point_is_rest(dropped):
    def brusselator(b):
        def velocity(_, state):
            x, y = state
            return [1 + x * x * y - (b + 1) * x, b * x - x * x * y]

        return integrate(velocity, [1.5, 1], 200, 2000)[dropped:]

    families = [each.split(",")[0] for each in said(map(brusselator, (0.6, 1.0, 1.4, 3.0)))]
    assert families == ["at rest"] * 3 + ["periodic"]


NOISE = np.random.default_rng(0).normal(size=1000)
CLOSED_FORMS = {
    "ringing": (np.exp(-TIME / 300) * np.cos(TIME / 5), "dying out"),
    "relaxed": (1 - np.exp(-TIME / 50), "at rest"),
    "relaxing": (1 - np.exp(-TIME / 300), "dying out"),
    "after a transient": (np.sin(TIME / 5) + 50 * np.exp(-TIME / 30), "periodic, period 1"),
    "on a large offset": (1e4 + np.sin(TIME / 5), "periodic, period 1"),
    "noisy sine": (np.sin(TIME / 5) + 0.3 * NOISE, "periodic, period 1"),
    "torus": (np.sin(TIME / 5) + 0.5 * np.sin(0.618034 * TIME / 5), "quasi-periodic"),
    "explosion": (np.exp(TIME * 0.6), "growing"),
    "stopped before a pole": (1 / (30.5 - TIME[:30]), "growing"),
    "stopped at once": (TIME[:5] ** 2.0, ""),
    "one passage": (np.tanh((TIME - 700) / 60), ""),
    "a rare species on its way back": (np.exp(-TIME / 5) + np.exp(TIME / 20 - 70), ""),
    "line": (0.1 * TIME, "drifting"),
    "slipping angle": (0.1 * TIME + np.sin(TIME / 5), "drifting, periodic, period 1"),
    "zeros": (np.zeros(16, int), "at rest"),
    "single precision": (np.float32(1 + 1e-7 * NOISE), "at rest"),
    "white": (NOISE, "white noise"),
    "sparse spikes": (1.0 * (NOISE > 2), "irregular spikes"),
    "raster": (np.random.default_rng(0).random((1000, 100)) < 0.02, "irregular spikes"),
    "complex": (np.exp(1j * TIME / 5), "periodic, period 1"),
    "long": (np.sin(np.arange(300_000) / 2000), "periodic, period 1"),
    "many channels": (np.sin(TIME[:, None] / 5 + np.arange(300)), "periodic, period 1"),
}


@pytest.mark.parametrize("name", CLOSED_FORMS)
def test_closed_forms(name):
    run, expected = CLOSED_FORMS[name]
    assert words("series", run) == expected


def test_a_runs_words_do_not_depend_on_the_other_runs():
    series = feature_map("series")
    features = np.array([series(run) for run in (logistic(3.5), 1e-9 * logistic(3.99), 1e9 * NOISE)])
    assert series.regimes(features).tolist() == ["periodic, period 4", "chaotic", "white noise"]


def test_describing_one_run():
    series = feature_map("series")
    features = np.array([series(np.sin(TIME / 5))])
    assert series.describe(features) == "periodic, period 1: period = 31.42"
    assert len(series.names(features.shape[1])) == features.shape[1]
