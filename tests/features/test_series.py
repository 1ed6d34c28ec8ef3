"""Time series, against systems whose behaviour is known in closed form or from the literature."""

import numpy as np
import pytest
from scipy.integrate import solve_ivp

from phasescout.features.table import feature_map
from phasescout.phases.find import find_phases
from phasescout.systems import lorenz

SERIES = feature_map("series")
TIME = np.arange(1000)


def features_of(runs):
    return np.array([SERIES(run) for run in runs])


def regimes_of(runs):
    return SERIES.regimes(features_of(runs)).tolist()


def iterate(step, state, times=600):
    orbit = []
    for _ in range(times):
        state = step(*state)
        orbit.append(state)
    return np.array(orbit)


def logistic(r):
    return iterate(lambda x: (r * x * (1 - x),), (0.3,))


def integrate(velocity, start, duration, samples, **options):
    times = np.linspace(0, duration, samples)
    return solve_ivp(velocity, (0, duration), start, t_eval=times, **options).y.T


@pytest.mark.parametrize("noise", [0.0, 0.005])
def test_the_logistic_map_doubles_its_period_where_may_says(noise):
    rng = np.random.default_rng(0)
    expected = {
        2.8: "at rest",
        3.2: "periodic, period 2",
        3.5: "periodic, period 4",
        3.56: "periodic, period 5 or more",
        3.65: "chaotic",
        3.835: "periodic, period 3",
        3.99: "chaotic",
    }
    runs = [logistic(r) + noise * rng.standard_normal((600, 1)) for r in expected]
    assert regimes_of(runs) == list(expected.values())


def test_a_map_past_a_neimark_sacker_bifurcation_is_quasi_periodic_until_it_locks():
    runs = [iterate(lambda x, y, a=a: (a * x * (1 - y), x), (0.3, 0.3), 1000) for a in (1.8, 2.05, 2.1, 2.19)]
    assert regimes_of(runs) == ["at rest", "quasi-periodic", "quasi-periodic", "periodic, period 5 or more"]


@pytest.mark.parametrize("channels", [[0, 1, 2], [0]])
def test_rossler_cascade_at_the_textbook_values(channels):
    def rossler(c):
        def velocity(_, state):
            x, y, z = state
            return [-y - z, x + 0.1 * y, 0.1 + z * (x - c)]

        return integrate(velocity, [5, 1, 0], 500, 2500, method="LSODA", rtol=1e-7, atol=1e-9)[:, channels]

    periods = [f"periodic, period {turns}" for turns in (1, 2, 4, 3)]
    assert regimes_of(rossler(c) for c in (4, 6, 8.5, 12, 14)) == [*periods, "chaotic"]


def test_lorenz_rest_chaos_and_windows_are_told_apart():
    rhos = np.array([0.5, 10, 28, 60, 100.5, 160])
    features = features_of(lorenz.simulate(rho) for rho in rhos)
    families = [regime.split(",")[0] for regime in SERIES.regimes(features)]
    assert families == ["at rest"] * 2 + ["chaotic"] * 2 + ["periodic"] * 2
    phases = find_phases(features, rhos[:, None] / 200, SERIES)
    assert len({phases[1], phases[2], phases[4]}) == 3
    assert phases[2] == phases[3]


def test_bursts_are_told_from_tonic_spikes_and_counted():
    def spikes(offsets):
        since = np.arange(4000)[:, None] % 200.3 - np.array(offsets)
        return np.exp(-((since / 1.5) ** 2)).sum(axis=1) + 0.3 * np.sin(2 * np.pi * np.arange(4000) / 200.3)

    features = features_of([spikes([40]), spikes([30, 42, 55, 70])])
    assert SERIES.regimes(features).tolist() == ["periodic, period 1", "bursting"]
    assert "4 spikes a burst" in SERIES.describe(features[1:], features)


def test_an_angle_drifts_at_adlers_rate():
    def adler(detuning):
        return integrate(lambda _, angle: detuning - np.sin(angle), [0.0], 400, 2001, rtol=1e-8)

    features = features_of([adler(0.5), adler(1.5)])
    assert SERIES.regimes(features).tolist() == ["at rest", "drifting, period 1"]
    found = dict(zip(SERIES.names(features.shape[1]), features[1], strict=True))
    assert found["drift of channel 0"] / 0.2 == pytest.approx(np.sqrt(1.5**2 - 1), rel=1e-3)
    assert found["period in samples"] * 0.2 == pytest.approx(2 * np.pi / np.sqrt(1.5**2 - 1), rel=1e-3)


def test_a_solvers_jitter_about_a_fixed_point_is_rest():
    def brusselator(b):
        def velocity(_, state):
            x, y = state
            return [1 + x * x * y - (b + 1) * x, b * x - x * x * y]

        return integrate(velocity, [1.5, 1], 200, 2000)[1000:]

    assert regimes_of(map(brusselator, (1.0, 1.4, 3.0))) == ["at rest", "at rest", "periodic, period 1"]


@pytest.mark.parametrize(
    ("run", "regime"),
    [
        (np.exp(-TIME / 300) * np.cos(TIME / 5), "at rest"),
        (1 - np.exp(-TIME / 150), "at rest"),
        (np.sin(TIME / 5) + 50 * np.exp(-TIME / 30), "periodic, period 1"),
        (np.sin(TIME / 5) + 0.5 * np.sin(0.618034 * TIME / 5), "quasi-periodic"),
        (np.exp(TIME * 0.6), "growing without bound"),
        (np.tanh((TIME - 700) / 60), "at rest"),
        (0.1 * TIME, "drifting, steadily"),
        (np.zeros(16, int), "at rest"),
        (np.exp(1j * TIME / 5), "periodic, period 1"),
        (np.sin(np.arange(300_000) / 2000), "periodic, period 1"),
        (np.sin(TIME[:, None] / 5 + np.arange(300)), "periodic, period 1"),
    ],
)
def test_closed_forms(run, regime):
    assert regimes_of([run]) == [regime]


ONE_THING = {
    "rounding": lambda knob, rng: 1 + 1e-15 * rng.standard_normal((300, 2)),
    "single precision": lambda knob, rng: (1 + 1e-7 * rng.standard_normal(300)).astype(np.float32),
    "white noise": lambda knob, rng: knob + rng.standard_normal((300, 3)),
    "coloured noise": lambda knob, rng: iterate(lambda x: (0.9 * x + rng.standard_normal(),), (0,)),
    "frequency": lambda knob, rng: np.sin((0.04 + knob) * TIME),
    "amplitude over decades": lambda knob, rng: 10 ** (6 * knob) * np.sin(TIME / 7),
    "noisy sine": lambda knob, rng: (1 + 4 * knob) * np.sin(TIME / 7) + 0.3 * rng.standard_normal(1000),
    "harmonic": lambda knob, rng: np.sin(TIME / 9) + knob * np.sin(2 * TIME / 9 + 1),
    "wrapped angle": lambda knob, rng: (0.05 + 0.3 * knob) * TIME % (2 * np.pi),
    "lengths": lambda knob, rng: np.sin(np.arange(rng.integers(300, 6000)) / (5 + knob)),
    "decay": lambda knob, rng: np.exp(-(0.005 + 0.1 * knob) * TIME) * np.cos(TIME / 5),
}


@pytest.mark.parametrize("name", ONE_THING)
def test_a_system_that_does_one_thing_has_one_phase(name):
    rng = np.random.default_rng(1)
    points = rng.random((80, 1))
    features = features_of(ONE_THING[name](knob, rng) for knob in points[:, 0])
    assert not find_phases(features, points, SERIES).any()


def test_units_do_not_matter():
    points = np.linspace(0, 1, 60)[:, None]
    runs = [lorenz.simulate(170 * knob**2) for knob in points[:, 0]]
    plain = features_of(runs)
    converted = features_of(run * [1e-9, 3, 1e12] + [0, 273, -1e13] for run in runs)
    assert (find_phases(plain, points, SERIES) == find_phases(converted, points, SERIES)).all()
    np.testing.assert_allclose(SERIES.coordinates(plain), SERIES.coordinates(converted), atol=1e-3)


def test_a_channel_of_pure_noise_hides_nothing():
    rng = np.random.default_rng(2)
    runs = [np.column_stack([rng.standard_normal(600), logistic(r)]) for r in (2.8, 3.5, 3.99)]
    assert regimes_of(runs) == ["at rest", "periodic, period 4", "chaotic"]
