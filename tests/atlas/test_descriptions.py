"""A description gives true words, and the numbers that set its phase apart."""

import numpy as np
import pytest
from runs import measured

from phasescout import Observation
from phasescout.atlas.descriptions import descriptions, shared_words, units_of
from phasescout.features.protocol import Features
from phasescout.features.table import feature_map
from phasescout.phases.order_parameters import OrderParameter

LABELS = np.repeat([0, 1], 10)


def described(columns, words=("", "")):
    """`columns` gives each feature's (value, noise) in each of two phases. All are order parameters."""
    values, noise = (
        np.transpose(
            [np.concatenate([np.resize(phase[part], 10) for phase in each]) for each in columns.values()]
        )
        for part in (0, 1)
    )
    features = Features(list(columns), values, noise, np.ones(len(columns), bool), 0 * LABELS)
    telling = [
        OrderParameter(name, each, [(0, 1)], [], np.zeros(2))
        for name, each in zip(columns, values.T, strict=True)
    ]
    return descriptions(features, LABELS, np.arange(20), words, [[], []], telling, {"period": " ms"})


@pytest.mark.parametrize(
    ("counts", "expected"),
    [
        ({"periodic, period 2": 9, "chaotic": 1}, "periodic, period 2"),
        ({"periodic, period 2": 5, "periodic, period 4": 5}, "periodic"),
        ({"at rest": 6, "dying out": 4}, "at rest or dying out"),
        ({"chaotic": 3, "": 7}, ""),
        ({"": 10}, ""),
    ],
)
def test_words_must_hold_for_most_of_a_phase(counts, expected):
    assert shared_words(np.repeat(list(counts), list(counts.values()))) == expected


def test_rest_has_no_period_and_noise_is_zero():
    columns = {
        "period": [(3.0, 4.0), (np.linspace(20, 40, 10), 2.0)],
        "amplitude": [(2e-4, 1e-3), (1234.5, 1e-3)],
    }
    assert described(columns, ["at rest", "periodic"]) == [
        "at rest: amplitude = 0",
        "periodic: period = 22 to 38 ms, amplitude = 1230",
    ]


def test_a_number_is_not_said_twice():
    columns = {"mean": [(-1.0, 0.0), (1e-17, 0.0)], "size of the mean": [(1.0, 0.0), (0.5, 0.0)]}
    assert described(columns) == ["mean = -1", "mean = 0, size of the mean = 0.5"]


def test_no_two_are_the_same():
    assert described({"x": [(1.0001, 0.0), (1.0002, 0.0)]}) == ["x = 1.0001", "x = 1.0002"]
    assert described({"x": [(1.0, 0.0), (1.0, 0.0)]}) == ["x = 1 (region 1)", "x = 1 (region 2)"]


def test_a_description_fits_a_legend():
    columns = {f"{'long ' * 8}name {each}": [(each, 0.0), (-each, 0.0)] for each in range(1, 9)}
    assert all(0 < len(text) <= 90 for text in described(columns))


@pytest.mark.parametrize(
    ("times", "time_unit", "expected"),
    [(None, "", " samples"), (np.arange(99.0), "", None), (np.arange(99.0), "ms", " ms")],
)
def test_a_period_is_in_the_users_unit(times, time_unit, expected):
    run = measured("series", Observation(np.sin(np.arange(99) / 2), times))
    features = feature_map("series").read(np.array([list(run.values())]), list(run))
    assert units_of(features, time_unit).get("period") == expected
