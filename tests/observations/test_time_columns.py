import numpy as np
import pandas as pd
import pytest
from scipy.integrate import solve_ivp

from phasescout import Observation
from phasescout.observations.objects import as_observation
from phasescout.observations.time_columns import split_times

RNG = np.random.default_rng(0)
TIMES = np.arange(500) * 0.1
SOLVERS = ["RK45", "RK23", "DOP853", "LSODA", "Radau", "BDF"]


def pendulum(torque, damping, **options):
    def rates(t, y):
        return [y[1], torque - damping * y[1] - np.sin(y[0])]

    return solve_ivp(rates, (0, 100), [0, 0], **options)


CLOCKS = {
    "even": TIMES,
    "single precision": TIMES.astype(np.float32),
    "summed": np.cumsum(np.full(500, 0.1)),
    "a share of a drive's period": np.linspace(0, 2 * np.pi / 0.7315, 500),
    "since 1970": 1.7e9 + TIMES,
    "rounded": np.round(np.arange(500) / 3000, 4),
    "rounded to whole numbers": np.round(np.arange(500) * 3.3),
    "rounded so that stamps repeat": np.floor(np.arange(500) / 10),
    "jittered": TIMES + RNG.uniform(-0.02, 0.02, 500),
    "with samples dropped": np.delete(TIMES, [7, 8, 300]),
    "jittered, with samples dropped": np.delete(TIMES + RNG.uniform(-0.01, 0.01, 500), [7, 8, 300]),
    "of random events": np.cumsum(RNG.exponential(size=500)),
    "logarithmic": np.geomspace(1, 100, 500),
    **{method: pendulum(2, 0.5, method=method).t for method in SOLVERS},
    "a solver's, cut short": pendulum(2, 0.5).t[:-5],
}


@pytest.mark.parametrize("names", [None, ("Ωρα", "x")])
@pytest.mark.parametrize("clock", CLOCKS)
def test_times_are_known_by_what_they_hold(clock, names):
    times = CLOCKS[clock]
    found = split_times(np.column_stack([times, np.sin(times)]), names)
    np.testing.assert_array_equal(found.times, times)
    np.testing.assert_array_equal(found.values[:, 0], np.sin(times))
    assert "was read as the times" in found.notes[0]


@pytest.mark.parametrize("samples", [100, 300, 2000])
def test_a_running_pendulums_angle_is_never_a_clock(samples):
    for torque, damping in np.random.default_rng(1).uniform([1.1, 0.2], [4, 3], (12, 2)):
        values = pendulum(torque, damping, t_eval=np.linspace(0, 100, samples)).y.T
        found = split_times(values)
        assert found.times is None and "was read as a channel" in found.notes[0]


@pytest.mark.parametrize(
    "channel",
    [
        1 / (1 + 99 * np.exp(-TIMES)),
        np.cumsum(RNG.poisson(5, 500)),
        np.exp(TIMES / 7),
        np.minimum(TIMES**2 / 7, 1),
        np.cumsum(0.1 + 0.01 * RNG.normal(size=500)),
    ],
    ids=["logistic", "cases so far", "exponential", "saturating", "noisy phase"],
)
def test_other_rising_channels_stay_channels(channel):
    assert split_times(np.column_stack([channel, np.sin(TIMES)])).times is None


def test_a_free_oscillators_phase_is_no_clock_but_round_times_are():
    phases = TIMES[:, None] * np.array([2, 2.5, 1.8, 2.2, 3])
    assert as_observation(phases, "phases").values.shape == (500, 5)
    np.testing.assert_array_equal(as_observation(np.c_[TIMES, phases], "phases").values, phases)


@pytest.mark.parametrize(
    ("name", "unit"),
    [("t", ""), ("TIME", ""), ("Zeit", ""), ("Dauer [ms]", "ms"), ("TimeMs", "ms"), ("t_us", "us")],
)
def test_a_named_clock_needs_no_note_and_gives_its_unit(name, unit):
    found = as_observation(pd.DataFrame({"x": np.sin(TIMES), name: TIMES}), "series")
    assert (found.names, found.time_unit, found.notes) == (("x",), unit, ())


@pytest.mark.parametrize("name", ["T", "t", "time in state"])
def test_a_name_alone_makes_no_clock(name):
    assert split_times(np.c_[np.cos(TIMES), np.sin(TIMES)], (name, "x")).names == (name, "x")


def test_a_count_beside_the_times_is_no_channel_and_rows_are_put_in_order():
    found = split_times(np.c_[np.arange(500), TIMES[::-1], np.sin(TIMES[::-1])], ("step", "time", "x"))
    np.testing.assert_array_equal(found.times, TIMES)
    np.testing.assert_array_equal(found.values, np.sin(TIMES)[:, None])


def test_each_remedy_of_the_note_gives_the_other_reading():
    values = np.c_[3 * TIMES, np.sin(TIMES)]
    table = {"x": values[:, 0], "y": values[:, 1]}
    for stated in ((TIMES, values), table | {"time": TIMES}, Observation(values), pd.DataFrame(table, TIMES)):
        np.testing.assert_array_equal(as_observation(stated, "series").values, values)
