"""Each truth against its simulator, by an order parameter that the truth does not use.

Whoever designs the phase finder should not read this file.
"""

from collections import defaultdict

import numpy as np
import pytest
from scipy import ndimage
from scipy.signal import find_peaks

from phasescout.benchmarks.maps.overlap import probes
from phasescout.benchmarks.maps.set_aside import fermi_sea, ion_string, naming_game, neuron_pair, plume
from phasescout.benchmarks.maps.table import DEVELOPMENT, SET_ASIDE, system
from phasescout.running.calls import takes_rng


def late(values):
    return values[len(values) // 2 :]


def read_arneodo(orbit):
    """By the crests of x, each refined by a parabola."""
    wave = late(late(orbit))[:, 0]
    if np.ptp(wave) < 0.15:
        return "rest off centre" if abs(wave.mean()) > 0.1 else "rest at the origin"
    before, on, after = (wave[find_peaks(wave)[0] + shift] for shift in (-1, 0, 1))
    tops = on + (after - before) ** 2 / (8 * (2 * on - before - after))
    lags = [lag for lag in range(1, 13) if np.abs(tops[lag:] - tops[:-lag]).max() < 0.01]
    return f"period {lags[0]}" if lags else "chaos"


def read_bowl_robots(movie):
    return "orbiting" if np.abs(movie[-1, :, 2] - movie[-20, :, 2]).mean() > 0.1 else "stalled"


def read_chase(phases):
    first, second = np.exp(1j * phases).reshape(len(phases), 2, -1).mean(axis=2).T
    if np.abs(second).min() < 0.38:
        return "swapping"
    return "chasing" if np.ptp(np.unwrap(np.angle(first))) > 5 else "aligned"


def read_fermi_sea(counts):
    taken = ndimage.median_filter(counts, 3, mode="wrap") > fermi_sea.BACKGROUND + fermi_sea.ATOMS / 2
    if taken.all() or not taken.any():
        return "full" if taken.all() else "empty"
    spanned = int(taken.any(axis=0).all()) + int(taken.any(axis=1).all())
    return ("electron pocket", "open sheets", "hole pocket")[spanned]


def read_food_chain(series):
    levels = series[-300:, 1:]
    lasting = (levels[-1] > 1e-6) & (levels[-1] > 0.6 * levels[0])
    return ("washout", "algae", "algae and grazers", "three levels")[lasting.sum()]


def read_forced_clocks(phases):
    return "own rhythm" if np.exp(1j * late(phases)).mean(axis=1).std() > 0.12 else "entrained"


def read_gelation(readings):
    return "gel" if readings[0] > 0.06 else "sol"


def read_hard_hexagons(snapshots):
    wave = np.exp(2j * np.pi / 3 * np.indices(snapshots.shape[1:]).sum(axis=0))
    return "crystal" if 3 * np.abs((snapshots * wave).mean(axis=(1, 2))).mean() > 0.62 else "fluid"


def read_ion_string(movie):
    """The four middle ions keep to alternate sides, further out than they jitter."""
    sideways = np.take_along_axis(movie[..., 1], movie[..., 0].argsort(axis=1), axis=1)
    stagger = np.abs(sideways[:, 3:7] @ [1, -1, 1, -1])
    return "zigzag" if stagger.mean() > 2.5 * stagger.std() else "string"


def read_naming_game(shares):
    return "takeover" if shares[-1, 0] > 0.97 else "old word survives"


def read_neuron_pair(spikes):
    if not len(spikes[0]):
        return "silent"
    shorter, longer = np.sort(np.diff(np.sort(np.concatenate(spikes)))[-2:])
    return "antiphase" if shorter > 0.9 * longer else "one leads"


def read_parametric_oscillator(intensities):
    signal = intensities[:, 1]
    if signal.mean() < 0.03:
        return "dark"
    return "pulsing" if signal.std() > 0.6 * np.sqrt(signal.mean()) else "steady"


def read_plateau_magnet(readings):
    magnetisation = readings[1]
    if abs(magnetisation - 1 / 3) < 1e-6:
        return "plateau"
    return "Y" if magnetisation < 1 / 3 else "V" if magnetisation < 1 - 1e-6 else "saturated"


def read_pulled_polymer(chains):
    if chains[:, -1].mean() > 40:
        return "stretched"
    return "adsorbed" if (chains == 0).mean() > 0.04 else "free"


def read_quantum_dot(events):
    entered, left = (np.searchsorted(times, np.arange(2000)) for times in events)
    charge = int(np.quantile(entered - left, 0.8))
    return f"holds up to {charge}" if charge else "blockade"


def read_reactor_chain(movie):
    gained = movie[-1].sum() - movie[0].sum()
    return "pinned" if abs(gained) < 0.5 else "ignition spreads" if gained > 0 else "extinction spreads"


def read_weir(movie):
    """By the surface at the two feet of the ridge, at its crest, and at its lowest on the lee slope."""
    surface = movie[-1]
    front, crest, back = surface[[82, 128, 174]]
    if crest > front:
        return "supercritical"
    if surface[128:174].min() > crest - 0.02 * (front - crest) - 1e-3:
        return "subcritical"
    return "standing jump" if back > surface[128:174].min() + 0.02 else "jump swept away"


def read(name, parameters, rng):
    chosen = system(name)
    extra = {"rng": rng} if takes_rng(chosen.simulate, list(chosen.ranges)) else {}
    return globals()[f"read_{name}"](chosen.simulate(**parameters, **extra))


WITH_BOUNDARIES = [name for name in SET_ASIDE if name != "plume"]


@pytest.mark.parametrize("name", WITH_BOUNDARIES, ids=range(len(WITH_BOUNDARIES)))
def test_each_true_phase_can_be_read_from_the_simulator(name):
    chosen, rng, by_phase = system(name), np.random.default_rng(0), defaultdict(list)
    for parameters in probes(chosen.ranges, 64):
        by_phase[chosen.truth(**parameters)].append(parameters)
    assert len(by_phase.pop(None, [])) <= 12
    sizeable = {phase: points[:8] for phase, points in by_phase.items() if len(points) >= 3}
    assert 2 <= len(sizeable) <= 6
    for phase, points in sizeable.items():
        # One run may fall so near a boundary that a fixed threshold misreads it.
        assert sum(read(name, each, rng) != phase for each in points) <= 1, phase


def test_the_system_with_one_phase_solves_its_equation():
    away = (np.hypot(plume.ALONG, plume.ACROSS) > 1.5)[1:-1, 1:-1]
    for knobs in probes(plume.SYSTEM.ranges, 16):
        image = plume.simulate(**knobs)
        spreading = knobs["diffusivity"] * ndimage.laplace(image) / plume.PIXEL**2
        loss = knobs["speed"] * np.gradient(image, plume.PIXEL, axis=1) + knobs["decay"] * image
        assert (
            np.abs((spreading - loss)[1:-1, 1:-1][away]).max() < 0.05 * np.abs(loss[1:-1, 1:-1][away]).max()
        )


def test_the_systems_are_new_and_varied():
    systems = [system(name) for name in SET_ASIDE]
    assert set(SET_ASIDE).isdisjoint(DEVELOPMENT)
    assert 2 * sum(each.noisy for each in systems) == len(systems)
    assert all(takes_rng(each.simulate, list(each.ranges)) for each in systems if each.noisy)
    assert sum(len(each.ranges) >= 3 for each in systems) >= 5
    kinds = {"series", "phases", "particles", "field", "image", "vector", "events", "snapshots"}
    assert {each.observes for each in systems} == kinds


def test_derived_lines_pass_through_known_points():
    assert ion_string.critical_ratio(3) == pytest.approx(np.sqrt(12 / 5))
    assert [neuron_pair._locking(1.3, rate) for rate in (6.1, 6.2)] == ["antiphase", "one leads"]
    assert [naming_game._infinite(share, 1) for share in (0.097, 0.099)] == ["old word survives", "takeover"]
