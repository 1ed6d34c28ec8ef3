"""Signatures and synergy of plain arrays, against closed forms."""

import numpy as np
import pytest

from phasescout.base.arrays import stream
from phasescout.base.errors import InputError
from phasescout.criticality import signatures, synergy
from phasescout.criticality.visits import TooManyStates, merged, pack, tally, unpack

A, B = np.tile([[0, 0, 1, 1], [0, 1, 0, 1]], 500)


@pytest.mark.parametrize(
    ("outputs", "parts"),
    [
        pytest.param([A ^ B], (0, 0, 0, 1), id="xor"),
        pytest.param([A & B], (0.311278, 0, 0, 0.5), id="and"),
        pytest.param([A], (0, 1, 0, 0), id="copy of one"),
        pytest.param([A, B], (1, 0, 0, 1), id="copy of both, where I_min is known to see redundancy"),
    ],
)
def test_gates(outputs, parts):
    found = synergy(np.column_stack([A, B, *outputs]), range(2, 2 + len(outputs)), 0, 1)
    assert tuple(vars(found).values()) == pytest.approx(parts, abs=1e-6)


def test_a_shared_source_is_pure_redundancy():
    assert tuple(vars(synergy(np.column_stack([A, A, A]), 0, 1, 2)).values()) == pytest.approx((1, 0, 0, 0))


def test_only_the_chosen_columns_have_to_be_countable():
    states = np.column_stack([stream(0).integers(2, size=(len(A), 97)), A, B, A ^ B])
    assert synergy(states, -1, 97, 98).synergy == pytest.approx(1)
    with pytest.raises(TooManyStates, match="Too many states"):
        synergy(states, range(30), range(30, 60), range(60, 100))
    with pytest.raises(TooManyStates, match="more steps or fewer units"):
        signatures(states)


@pytest.mark.parametrize("exponent", [0.8, 1.0, 1.5])
def test_the_slope_of_a_power_law(exponent):
    weights = np.arange(1, 1025.0) ** -exponent
    drawn = stream(1).choice(1024, 400_000, p=weights / weights.sum())
    assert signatures(drawn[:, None] >> np.arange(10) & 1).zipf_slope == pytest.approx(-exponent, abs=0.02)


def test_independent_spins_have_schottkys_heat_capacity():
    field = 0.6
    found = signatures(stream(2).random((200_000, 4)) < 1 / (1 + np.exp(-2 * field)))
    np.testing.assert_allclose(
        found.heat_capacity, (found.beta * field / np.cosh(found.beta * field)) ** 2, atol=0.01
    )
    assert (found.peak_beta, found.peak_height) == pytest.approx((1.1997 / field, 0.4392), rel=0.02)


def test_no_heat_capacity_is_given_where_it_rests_on_states_seen_once():
    found = signatures(stream(3).random((50_000, 16)) < 0.08)
    assert np.isnan(found.heat_capacity[found.beta < 0.5]).all()
    assert np.isfinite(found.heat_capacity[found.beta >= 1]).all()


def test_a_constant_recording_has_no_slope_and_no_peak():
    found = signatures(np.ones((100, 3)))
    assert np.isnan([found.zipf_slope, found.peak_beta]).all()


def test_every_coding_gives_the_same_result():
    active = stream(4).random((5000, 5)) < 0.3
    codings = [active, active.astype(np.uint8), 2.0 * active - 1, active.tolist(), np.asfortranarray(active)]
    assert len({signatures(each).zipf_slope for each in codings}) == 1


@pytest.mark.parametrize(
    ("states", "message"),
    [
        ([0, 1, 1], "a row for each step"),
        (np.empty((0, 3)), "a row for each step"),
        ([["0", "1"]], "numbers or booleans"),
        ([[0, 1], [1]], "differ in length"),
        ([[0, 1], [-1, 1]], "not binary"),
        ([[0, np.nan]], "not binary"),
    ],
)
def test_bad_states_are_refused(states, message):
    with pytest.raises(InputError, match=message):
        signatures(states)


@pytest.mark.parametrize("target", [2, [], "S", [0.5]])
def test_bad_columns_are_refused(target):
    with pytest.raises(InputError, match="column numbers from 0 to 1"):
        synergy(np.column_stack([A, B]), target, 0, 1)


@pytest.mark.parametrize("units", [1, 12, 64, 65, 200])
def test_tallies_equal_numpys(units):
    rng = stream(5, units)
    active = (rng.random((40, units)) < 0.5)[rng.integers(40, size=500)]
    visits = merged(tally(pack(active[:200]), units), tally(pack(active[200:]), units))
    ours = dict(zip(map(bytes, unpack(visits.states, units)), visits.counts, strict=True))
    states, counts = np.unique(active, axis=0, return_counts=True)
    assert ours == dict(zip(map(bytes, states), counts, strict=True))
