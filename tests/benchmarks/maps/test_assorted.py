"""Sixteen truths from many fields against their simulators, by an order parameter that each truth lacks."""

import inspect
from collections import defaultdict

import numpy as np
import pytest
from scipy import ndimage
from scipy.signal import find_peaks
from scipy.stats import qmc

from phasescout.benchmarks.maps.development import blume_capel, sparse_recovery
from phasescout.benchmarks.maps.table import system
from phasescout.space.space import Space


def late(values):
    return values[len(values) // 2 :]


def read_active_rods(rods):
    polar, nematic = (np.abs(np.exp(1j * k * late(rods)[..., 2]).mean(axis=1)).mean() for k in (1, 2))
    return "polar" if polar > 0.3 else "nematic" if nematic > 0.3 else "isotropic"


def read_active_rotators(phases):
    """A cycle's swing is far above the jitter of a finite crowd."""
    return "pulsing" if np.exp(1j * late(phases)).mean(axis=1).std() > 0.3 else "stationary"


def read_blume_capel(spins):
    return "ferromagnet" if np.abs(spins.mean(axis=(1, 2))).mean() > 0.45 else "paramagnet"


def read_bose_hubbard(image):
    counts = image - 5.0
    atoms = counts.sum() / (200 * np.exp(-(np.linspace(-1.5, 1.5, 49) ** 2)).sum() ** 2)
    peak, beside = counts[23:26, 23:26].mean(), counts[[19, 29]][:, 19:30].mean()
    if peak > 1.5 * beside + 5:
        return "superfluid"
    return f"Mott insulator of {round(atoms)}" if atoms > 0.5 else "empty"


def read_buckling(deflection):
    waves = sum(ndimage.label(sign * deflection > 1e-9)[1] for sign in (-1, 1))
    return f"{waves} half-waves" if waves else "flat"


def read_catalysis(surface):
    if (surface[-4:] == 0).mean() > 0.04 and (surface[-1] == 1).mean() < 0.5:
        return "reactive"
    return "poisoned by CO" if surface[-1].mean() > 0 else "poisoned by oxygen"


def repeats_after(values, tolerance):
    lags = [lag for lag in range(1, 9) if np.abs(values[lag:] - values[:-lag]).max() < tolerance]
    return lags[0] if lags else 0


def tops(wave):
    """The maxima, each refined by a parabola."""
    at = find_peaks(wave)[0]
    before, on, after = wave[at - 1], wave[at], wave[at + 1]
    return on + (after - before) ** 2 / (8 * (2 * on - before - after))


def read_chua(orbit):
    voltage = late(orbit)[:, 0]
    if np.ptp(voltage) < 0.1:
        return "rest"
    scrolls = "double scroll" if np.ptp(voltage) > 3.8 else "one scroll"
    loops = repeats_after(tops(late(late(orbit))[:, 2]), 0.005)
    return f"period {loops}, {scrolls}" if loops else f"chaos, {scrolls}"


def read_eutectic(readings):
    return " + ".join(np.array(["α", "β", "melt"])[readings[2:] > 0])


def read_flame_front(front):
    first, second = np.fft.rfft(late(front), norm="forward")[:, 1:3].T
    if np.abs(second).max() < 1e-4:
        return "flat"
    if np.abs(first).max() < 0.01:
        return "two cells"
    if np.abs(first).std() > 0.05:
        return "bursts"
    return "travelling cell" if first.std() > 0.1 else "one cell"


def read_hindmarsh_rose(orbit):
    """By the troughs: the deepest follow the spikes."""
    voltage = late(orbit)[:, 0]
    if np.ptp(late(voltage)) < 0.03:
        return "rest"
    if np.ptp(voltage) < 1.5:
        loops = repeats_after(tops(-late(voltage)), 0.01)
        return f"period {loops} below threshold" if loops else "chaos below threshold"
    between = set(np.diff(np.flatnonzero(tops(-voltage) > 0.55)) - 1)
    return f"{between.pop()} loops between spikes" if len(between) == 1 else "chaos"


def read_ring_road(cars):
    speeds = np.linalg.norm(np.diff(cars[..., :2], axis=0), axis=-1)
    return "stop and go" if speeds.std() > 0.01 else "even flow"


def read_seasonal_epidemic(infected):
    if infected.max() < 1e-6:
        return "eradicated"
    return f"every {repeats_after(np.log(late(infected).reshape(-1, 12).sum(axis=1)), 0.05)} years"


def read_sparse_recovery(readings):
    return "recovered" if readings[0] < 0.05 else "lost"


def read_tandem_queues(times):
    first, second = -np.diff([len(each) for each in times]) > 80
    return ("stable", "first overflows", "second overflows", "both overflow")[first + 2 * second]


def read_two_mode_laser(intensities):
    first, second = late(intensities).mean(axis=0) > 0.015
    return ("off", "first mode", "second mode", "both modes")[first + 2 * second]


def read_winfree(phases):
    unit = np.exp(1j * phases)
    still = np.abs(unit.mean(axis=0)) > 0.97
    if still.any():
        return "death" if still.all() else "partial death"
    if np.abs(unit[:, 0].conj() @ unit[:, -1]) / len(unit) > 0.4 and unit.mean(axis=1).std() > 0.3:
        return "locking" if np.ptp(np.unwrap(phases[:, -1] - phases[:, 0])) < 2 * np.pi else "partial locking"
    return "partial locking" if unit.mean(axis=1).std() > 0.25 else "incoherence"


def read(name, parameters, rng):
    chosen = system(name)
    observation = chosen.simulate(**parameters, **({"rng": rng} if chosen.noisy else {}))
    return globals()[f"read_{name}"](observation)


@pytest.mark.parametrize(
    "name", [name.removeprefix("read_") for name in globals() if name.startswith("read_")]
)
def test_each_true_phase_can_be_read_from_the_simulator(name):
    chosen, rng = system(name), np.random.default_rng(0)
    assert chosen.noisy == ("rng" in inspect.signature(chosen.simulate).parameters)
    space, by_phase = Space(chosen.ranges), defaultdict(list)
    for point in qmc.Sobol(space.dimensions, seed=0).random(64):
        by_phase[chosen.truth(**space.decode(point))].append(space.decode(point))
    assert len(by_phase.pop(None, [])) < 20
    sizeable = {phase: points[:7] for phase, points in by_phase.items() if len(points) >= 3}
    assert len(sizeable) >= 2
    for phase, points in sizeable.items():
        # One run may fall so near a boundary that a fixed threshold misreads it.
        assert sum(read(name, each, rng) != phase for each in points) <= 1, phase


def test_derived_lines_pass_through_known_points():
    assert blume_capel.critical_field(0.99 * 1.69378) > 0 > blume_capel.critical_field(1.01 * 1.69378)
    assert blume_capel.critical_field(0.60858) == pytest.approx(1.96582, abs=0.005)
    assert sparse_recovery.threshold(1.0) == pytest.approx(1, abs=0.02)
