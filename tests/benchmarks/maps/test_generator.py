import inspect
import pickle

import cloudpickle
import numpy as np
import pytest
from scipy import ndimage, signal
from scipy.cluster import hierarchy

from phasescout.base.errors import InputError
from phasescout.benchmarks.maps.generator import KINDS, generate
from phasescout.benchmarks.maps.generator.build import OBSERVES
from phasescout.benchmarks.maps.generator.diagram import plant
from phasescout.benchmarks.maps.generator.hidden import DIALS, State, hide, kink
from phasescout.benchmarks.maps.generator.renderings import fields, particles, phases, series
from phasescout.benchmarks.maps.generator.renderings.table import renderings
from phasescout.benchmarks.maps.generator.surfaces import even_grid
from phasescout.space.space import Space

PLANTED = KINDS[1:]
EVERY_RENDERING = list(dict.fromkeys(each for kind in OBSERVES for each in renderings("smooth", kind)))


def run(system, point, seed=0):
    rng = {"rng": np.random.default_rng(seed)} if system.noisy else {}
    return system.simulate(**Space(system.ranges).decode(point), **rng)


def variables(hidden, point):
    state = hidden.state(point)
    return np.array([*state.dials, state.strength, state.count])


def bend_ratio(values):
    """Halving the step divides the largest second difference by 4 if smooth, 2 at a corner, 1 at a jump."""
    coarse, fine = (np.abs(np.diff(each, 2, axis=0)).max() for each in (values[::2], values))
    return coarse / fine if fine > 1e-12 else 4


def crossing(label, knobs, rng):
    """A point on a border, by bisection, and the unit vector from one side to the other."""
    start, end = rng.random((2, knobs))
    while label(start) == label(end):
        start, end = rng.random((2, knobs))
    direction, first = (end - start) / np.linalg.norm(end - start), label(start)
    for _ in range(45):
        middle = (start + end) / 2
        start, end = (middle, end) if label(middle) == first else (start, middle)
    return start, direction


@pytest.mark.parametrize("kind", KINDS)
def test_a_seed_gives_one_system_that_is_noisy_only_if_it_says_so(kind):
    for seed in range(8):
        system = generate(seed, kind)
        point = np.random.default_rng(seed).random(len(system.ranges))
        first = run(system, point)
        assert np.isfinite(first).all()
        assert np.array_equal(first, run(generate(seed, kind), point))
        assert np.array_equal(first, run(pickle.loads(cloudpickle.dumps(system)), point))
        assert system.noisy == ("rng" in inspect.signature(system.simulate).parameters)
        assert system.noisy != np.array_equal(first, run(system, point, seed=1))


def test_an_unknown_kind_is_refused():
    with pytest.raises(InputError, match="smooth, jump, kink, count"):
        generate(0, "fold")


@pytest.mark.parametrize("kind", KINDS)
def test_there_are_two_to_five_sizeable_phases_or_one(kind):
    for seed in range(8):
        system = generate(seed, kind)
        space, rng = Space(system.ranges), np.random.default_rng(seed)
        labels = [system.truth(**space.decode(space.draw(rng))) for _ in range(400)]
        _, sizes = np.unique([label for label in labels if label], return_counts=True)
        assert len(sizes) in ([1] if kind == "smooth" else range(2, 6))
        assert sizes.min() >= 4 and sizes.sum() >= 396


@pytest.mark.parametrize("seed", range(12))
def test_the_hidden_variables_of_a_smooth_system_are_smooth_and_no_steeper_than_promised(seed):
    rng, knobs = np.random.default_rng(seed), 1 + seed % 4
    hidden = hide(rng, "smooth", knobs, 0)
    start, end = rng.integers(2, size=knobs), rng.random(knobs)
    values = np.array([variables(hidden, point) for point in np.linspace(start, end, 401)])
    assert bend_ratio(values) > 3.8
    assert np.abs(np.diff(values, axis=0)).max() < 25 * np.linalg.norm(end - start) / 400


@pytest.mark.parametrize("rendering", EVERY_RENDERING)
def test_a_rendering_is_smooth_in_its_dials_and_strength(rendering):
    rng = np.random.default_rng(0)
    render = rendering(rng)
    for _ in range(3):
        start = np.append(rng.uniform(-1.5, 1.5, DIALS), rng.random())
        line = np.linspace(start, start + 0.004 * rng.normal(size=DIALS + 1), 9)
        values = np.array([render(State(at[:-1], at[-1], 3), np.random.default_rng(1)) for at in line])
        assert bend_ratio(values) > 3.5


@pytest.mark.parametrize("kind", PLANTED)
def test_a_border_is_what_its_kind_says(kind):
    exponents = []
    for seed in range(24):
        rng, knobs = np.random.default_rng(seed), 1 + seed % 4
        hidden = hide(rng, kind, knobs, 0.1)
        point, direction = crossing(hidden.diagram.phase, knobs, rng)

        def corner(step, hidden=hidden, point=point, direction=direction):
            before, on, after = (variables(hidden, point + k * step * direction) for k in (-1, 0, 1))
            return np.linalg.norm(before - 2 * on + after)

        exponents.append(np.log10(corner(1e-6) / corner(1e-7)))
        assert kind == "kink" or corner(1e-7) > 0.59
    if kind == "kink":
        assert 0.29 < min(exponents) < 0.5 and 0.99 < max(exponents) < 1.6
    else:
        assert np.abs(exponents).max() < 1e-3


def plain_statistics(values, observes):
    """Blind to the initial state: some channels' main frequencies, and moments of them and their changes."""
    if observes == "vector":
        return values
    if observes in ("phases", "particles"):
        angles = np.exp(1j * (values if observes == "phases" else values[..., 2]))
        channels = [np.abs((angles**k).mean(axis=1)) for k in range(1, 6)]
        channels.append(np.angle((angles[1:] / angles[:-1]).mean(axis=1)))
        channels.append(np.angle(angles[1:] / angles[:-1]))
        if observes == "particles":
            places = values[..., 0] + 1j * values[..., 1]
            channels += [np.abs(places[:, 1:] - places[:, :-1]), np.abs(np.diff(places, axis=0))]
            channels.append(np.abs(((places - places.mean(axis=0)) ** 2).mean(axis=1)))
    elif observes == "series":
        channel = values.reshape(len(values), -1)[:, 0]
        channels = [channel, *(np.abs(channel[lag:] - channel[:-lag]) for lag in range(4, 120, 4))]
    else:
        channels = [values, values.T]
    views = [view for each in channels for view in (each, np.diff(each), np.diff(each, 3))]
    moments = [moment for view in views for moment in (view.mean(), view.std(), np.median(view))]
    powers = [signal.periodogram(each)[1] for each in channels if each.ndim == 1]
    return np.array(moments + [np.average(np.arange(len(power)), weights=power**3) for power in powers])


def separation(before, after, observes):
    """In standard deviations of one run: along the best direction of a vector, else in the best statistic."""
    gaps = (before.mean(0) - after.mean(0)) / np.sqrt((before.var(0, ddof=1) + after.var(0, ddof=1)) / 2)
    return np.linalg.norm(gaps) if observes == "vector" else np.abs(gaps).max()


@pytest.mark.parametrize("kind", ["jump", "count"])
def test_plain_statistics_tell_the_two_sides_of_a_jump_apart_through_the_noise(kind):
    systems = [system for seed in range(24) if (system := generate(seed, kind)).noisy]
    assert len(systems) > 5
    for system in systems:
        space, rng = Space(system.ranges), np.random.default_rng(0)
        point, direction = crossing(
            lambda at, system=system, space=space: system.truth(**space.decode(at)), space.dimensions, rng
        )
        before, after = (
            np.array([plain_statistics(run(system, at, rng), system.observes) for _ in range(10)])
            for at in (point, point + 1e-9 * direction)
        )
        assert separation(before, after, system.observes) > 4, system.source


def test_a_kink_rises_well_above_the_largest_noise():
    for seed in range(24):
        rng, grid = np.random.default_rng(seed), even_grid(1 + seed % 4)
        diagram = plant(rng, grid, nested=seed % 3 == 0)
        for border, beyond in enumerate(diagram.beyond(grid)):
            order = kink(rng, diagram, border, 0.1, grid, held=True)(grid)
            assert not order[~beyond].any()
            assert np.quantile(order[beyond], 0.9) > 0.3


@pytest.mark.parametrize("observes", OBSERVES)
def test_half_a_kinks_rise_in_any_one_variable_shows_through_the_largest_noise(observes):
    rng = np.random.default_rng(0)

    def runs(render, at):
        clean = [render(State(at[:-1], at[-1], 2), rng) for _ in range(8)]
        return np.array([plain_statistics(each + rng.normal(0, 0.1, each.shape), observes) for each in clean])

    for rendering in dict.fromkeys(renderings("kink", observes)):
        render, start = rendering(rng), np.append(np.zeros(DIALS), 0.6)
        before = runs(render, start)
        for step in 0.45 * np.eye(DIALS + 1):
            assert separation(before, runs(render, start + step), observes) > 3, (rendering, step)


def states(count):
    rng = np.random.default_rng(count)
    return [State(rng.uniform(-1.5, 1.5, DIALS), 1.0, count) for _ in range(6)]


def seen(rendering, state):
    rng = np.random.default_rng(0)
    return rendering(rng)(state, rng)


@pytest.mark.parametrize(("count", "period"), [(1, 1), (2, 2), (3, 4), (4, 8), (5, 3)])
def test_only_the_count_changes_a_cycles_period(count, period):
    for state in states(count):
        wave = signal.resample_poly(seen(series.cycle, state)[:, 0], 16, 1, window=("kaiser", 10))[800:-800]
        crests = wave[signal.find_peaks(wave, prominence=0.01 * np.ptp(wave))[0]]
        mismatches = [np.abs(crests[lag:] - crests[:-lag]).mean() / np.ptp(wave) for lag in range(1, 9)]
        assert 1 + np.argmax(np.array(mismatches) < 0.02) == period


@pytest.mark.parametrize("count", range(1, 6))
def test_only_the_count_changes_the_number_of_spikes_blobs_and_clusters(count):
    def groups(places, gap):
        return hierarchy.fclusterdata(np.c_[places.real, places.imag], gap, "distance").max()

    for state in states(count):
        wave = seen(series.bursts, state)[:, 0]
        pauses = np.diff(signal.find_peaks(wave, prominence=1e-3)[0])
        assert set(np.diff(np.flatnonzero(pauses > 0.7 * pauses.max()))) == {count}
        image = seen(fields.on((fields.IMAGE,), fields.blobs)[0], state)
        assert ndimage.label(image > image.min() + 0.4 * np.ptp(image))[1] == count
        assert groups(np.exp(1j * seen(phases.clusters, state)[-1]), 0.4) == count
        assert groups(seen(particles.clumps, state)[-1, :, :2] @ [1, 1j], 1.0) == count
