import numpy as np
import pytest

from phasescout.curiosity.behaviours import (
    Behaviour,
    Trace,
    classify,
    non_trivial,
    period,
    trace_of,
    watch_times,
)
from phasescout.systems.kuramoto import integrate
from phasescout.systems.oscillator_model import Start
from phasescout.systems.table import model

TIMES = watch_times(750)
ELAPSED = TIMES - TIMES[0]


def made_up(*populations):
    """Each population is (coherence, angle). All turn together, which no test may care about."""
    fields = [coherence * np.exp(1j * (angle + 0.37 * TIMES)) for coherence, angle in populations]
    return Trace(TIMES, np.column_stack(fields))


def wobble(mean, amplitude, cycle=40):
    return mean + amplitude * np.sin(2 * np.pi * TIMES / cycle)


@pytest.mark.parametrize(
    ("populations", "expected"),
    [
        ([(1, 0), (1, 0.1), (1, -0.1)], Behaviour.SYNCHRONISED),
        ([(1, 0), (1, 1.2), (1, 0)], Behaviour.CHIRAL),
        ([(1, 0), (1, np.pi - 0.1), (1, 0.1)], Behaviour.ANTI_ALIGNED),
        ([(1, 0), (1, 0), (1, 0.2 * TIMES)], Behaviour.CHIRAL_BREATHER),
        ([(1, 0), (1, 0), (wobble(0.6, 0.1), 0.3)], Behaviour.STABLE_CHIMERA),
        ([(1, 0), (1, 0), (wobble(0.6, 0.3), 0.3)], Behaviour.BREATHING_CHIMERA),
        ([(1, 0), (1, 1.5), (wobble(0.6, 0.1), 0.3)], Behaviour.CHIRAL_CHIMERA),
        ([(wobble(0.3, 0.1), 0), (wobble(0.5, 0.2), 1)], Behaviour.INCOHERENT),
        ([(1, 0), (1, 0.01 * TIMES)], Behaviour.OTHER),
        ([(1, 0), (0.5 + 0.002 * ELAPSED, 0)], Behaviour.OTHER),
        ([(1, 0), (np.where(ELAPSED < 40, wobble(0.7, 0.2, 10), 1), 0)], Behaviour.OTHER),
        ([(1, 0), (np.where(ELAPSED % 90 < 3, 0.85, 1), 0)], Behaviour.OTHER),
        ([(1, 0), (1, 0.45 - 0.001 * ELAPSED)], Behaviour.OTHER),
        ([(wobble(0.2, 0.1), 0)], Behaviour.INCOHERENT),
        ([(0.7, 0)], Behaviour.PARTLY_SYNCHRONISED),
        ([(0.97, 0)], Behaviour.SYNCHRONISED),
    ],
)
def test_each_kind_in_any_order_of_the_populations(populations, expected):
    assert classify(made_up(*populations)) == classify(made_up(*reversed(populations))) == expected


@pytest.mark.parametrize("size", [16, 128])
@pytest.mark.parametrize(
    ("disparity", "expected"),
    [(0.2, Behaviour.STABLE_CHIMERA), (0.35, Behaviour.BREATHING_CHIMERA), (0.7, Behaviour.SYNCHRONISED)],
)
def test_chimeras_of_abrams_et_al(size, disparity, expected):
    """At β = 0.1, from one coherent population and one spread as a Poisson kernel."""
    circle = np.exp(2j * np.pi * (np.arange(size) + 0.5) / size)
    spread = np.angle((circle + 0.65) / (1 + 0.65 * circle))
    start = Start(np.r_[np.zeros(size), spread + 0.2], np.zeros(2 * size))
    phases = model("chimera", size).simulate({"A": disparity, "beta": 0.1}, start, TIMES)
    assert classify(trace_of(TIMES, phases, 2)) == expected


@pytest.mark.parametrize("imbalance", [0.15, 0.5])
def test_two_coherent_populations_lock_or_drift_as_adlers_equation_says(imbalance):
    between, beta = 0.1, np.pi / 4
    coupling = np.array([[0.3 + imbalance, between], [between, 0.3]])
    trace = trace_of(TIMES, integrate(np.zeros(8), np.zeros(8), coupling, np.pi / 2 - beta, TIMES), 2)
    drift_squared = (imbalance * np.cos(beta)) ** 2 - (2 * between * np.sin(beta)) ** 2
    if drift_squared < 0:
        assert classify(trace) == Behaviour.CHIRAL
    else:
        assert classify(trace) == Behaviour.CHIRAL_BREATHER
        assert period(TIMES, trace.overall) == pytest.approx(2 * np.pi / np.sqrt(drift_squared), abs=0.5)


def test_only_a_signal_that_repeats_has_a_period():
    rng = np.random.default_rng(0)
    for cycle in rng.uniform(15, 90, 20):
        assert period(TIMES, wobble(0.5, 0.2, cycle) + wobble(0, 0.1, cycle / 2)) == pytest.approx(
            cycle, abs=0.5
        )
    for signal in (np.ones_like(TIMES), ELAPSED / 200, rng.random(len(TIMES)), wobble(0.5, 0.3, 150)):
        assert period(TIMES, signal) is None


def test_a_population_that_rests_or_settles_is_trivial():
    trace = made_up((1, 0), (0.5, 0), (1 - 0.5 * np.exp(-ELAPSED / 50), 0), (wobble(0.7, 0.1), 0))
    assert non_trivial(trace).tolist() == [False, False, False, True]
