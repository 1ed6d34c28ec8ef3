import numpy as np
import pandas as pd
import pytest

from phasescout import InputError, Observation
from phasescout.observations.fields import as_species, species_names
from phasescout.observations.objects import as_observation
from phasescout.observations.particles import unwrapped

TIMES = np.arange(2000) * 0.05


def noise(*shape):
    return np.random.default_rng(0).random(shape)


@pytest.mark.parametrize(
    ("kind", "values"),
    [
        ("series", noise(3, 2000)),
        ("series", noise(1, 2000)),
        ("series", np.sin(TIMES + 6 * noise(40, 1))),
        ("phases", TIMES * (1 + noise(10, 1))),
        ("phases", (TIMES + 0.01 * noise(10, 1)) % (2 * np.pi)),
    ],
)
def test_a_transposed_array_is_refused_with_the_remedy(kind, values):
    with pytest.raises(InputError, match=r"looks transposed.*\.T"):
        as_observation(values, kind)
    assert as_observation(values.T, kind).values.shape == values.T.shape


@pytest.mark.parametrize("shape", [(200, 500), (20, 5000), (2, 3), (1, 6), (1,)])
def test_wide_data_and_short_runs_are_legitimate(shape):
    assert len(as_observation(noise(*shape), "series")) == shape[0]


def test_a_short_wide_run_is_known_by_its_times_or_by_the_other_runs():
    assert len(as_observation(([0, 1], noise(2, 500)), "series")) == 2
    assert len(as_observation(noise(2, 500), "series", usual_width=500)) == 2


@pytest.mark.parametrize(
    ("kind", "returned", "complaint"),
    [
        ("series", noise(50, 8, 8), r"needs shape \(time,\) or"),
        ("series", None, "NoneType, not an array"),
        ("series", {"x": noise(50), "y": noise(49)}, r"x \(50,\), y \(49,\)"),
        ("series", (TIMES, noise(50)), "one time for each row"),
        ("series", (noise(50), noise(50)), r"np.c_\[x, y\]"),
        ("series", Observation(noise(50, 2), names=["x"]), "1 names"),
        ("phases", noise(50, 3) * 1j, "real numbers"),
        ("particles", noise(50, 2, 30), "coordinates last"),
        ("particles", Observation(noise(50, 5, 2), box=(1, 2, 3)), "one for each of 2"),
        ("field", noise(50, 3), "8 cells a side"),
        ("field", Observation(noise(5, 8, 8), species_axis=0), "cannot lie along"),
        ("events", noise(50, 3), "does not list events"),
        ("events", Observation([1.0, 12.0], span=(0, 10)), "every event between"),
        ("label", 0.5, "a word"),
    ],
)
def test_a_wrong_shape_is_refused_in_words(kind, returned, complaint):
    with pytest.raises(InputError, match=complaint):
        as_observation(returned, kind)


@pytest.mark.parametrize("dtype", [bool, np.int8, np.float32, complex])
@pytest.mark.parametrize("grid", [(9,), (8, 9), (8, 9, 10)])
def test_species_may_lie_first_or_last_or_in_a_dict(grid, dtype):
    u, v = (2 * noise(2, 5, *grid)).astype(int).astype(dtype)
    both = np.stack([u, v], axis=1)
    for kind in ("field", "snapshots"):
        for returned in (both, np.stack([u, v], axis=-1), {"u": u, "v": v}):
            np.testing.assert_array_equal(as_species(as_observation(returned, kind)), both, strict=True)
        np.testing.assert_array_equal(as_species(as_observation(u, kind)), u[:, None], strict=True)
    times = np.arange(5) / 2
    for returned in ({"x": np.arange(9), "u": u, "t": times, "v": v}, (times, {"u": u, "v": v})):
        named = as_observation(returned, "field")
        assert species_names(named) == ("u", "v") and named.times[-1] == 2
        np.testing.assert_array_equal(as_species(named), both)


def test_an_images_colours_are_averaged_without_alpha():
    picture = noise(8, 9, 4)
    np.testing.assert_allclose(as_species(as_observation(picture, "image"))[0, 0], picture[..., :3].mean(-1))


def test_three_coordinates_are_a_plane_and_an_angle_unless_said_otherwise():
    swarm = noise(10, 5, 3)
    assert as_observation(swarm, "particles").dimensions == 2
    assert as_observation(swarm, "particles3d").dimensions == 3
    named = as_observation({"z": swarm[..., 2], "x": swarm[..., 0], "y": swarm[..., 1]}, "particles")
    assert named.dimensions == 3
    np.testing.assert_array_equal(named.values, swarm)
    assert as_observation({"position": swarm[..., :2], "angle": swarm[..., 2]}, "particles").dimensions == 2


@pytest.mark.parametrize("box", [(10.0,), (10.0, 10.0), (10.0, 25.0, 7.0), (10.0, np.inf)])
@pytest.mark.parametrize("motion", ["straight", "diffusing"])
def test_a_periodic_box_is_found_and_undone(box, motion, stored):
    rng = np.random.default_rng(0)
    steps = rng.uniform(-1, 1, (1 if motion == "straight" else 60, 50, len(box))) * np.ones((60, 1, 1))
    paths = rng.uniform(0, 7, (50, len(box))) + np.cumsum(steps, axis=0)
    wrapped = np.where(np.isfinite(box), paths % box, paths) - 3
    kind = "particles3d" if len(box) == 3 else "particles"
    for returned, error in ((wrapped, 0.005), (Observation(wrapped, box=box), 1e-12)):
        found = stored(as_observation(returned, kind))
        np.testing.assert_allclose(found.box, box, rtol=error)
        np.testing.assert_allclose(np.diff(unwrapped(found), axis=0), steps[1:], atol=25 * error)


def test_particles_that_jump_about_or_orbit_are_in_no_box():
    angles = np.arange(60)[:, None] * 2.9 + 6 * noise(1, 50)
    for paths in (
        noise(60, 50, 2),
        np.stack([np.cos(angles), np.sin(angles)], -1),
        noise(60, 50, 2).cumsum(0),
    ):
        assert as_observation(paths, "particles").box is None


SPIKES = [[0.5, 1], [1.0, 0], [2.5, 1]]


@pytest.mark.parametrize(
    "returned",
    [
        [[1.0], [0.5, 2.5]],
        (np.array([1.0]), np.array([2.5, 0.5])),
        {"a": [1.0], "b": [0.5, 2.5]},
        ([1.0, 0.5, 2.5], [0, 1, 1]),
        ([1.0, 0.5, 2.5], ["a", "b", "b"]),
        [(1.0, 0), (0.5, 1), (2.5, 1)],
        np.array(SPIKES),
        pd.DataFrame({"neuron": [0, 1, 1], "t": [1.0, 0.5, 2.5]}),
        Observation([[0, 1], [1, 0], [0, 1]], times=[0.5, 1.0, 2.5]),
        Observation([[1.0], [0.5, 2.5]], span=(0, 3)),
    ],
)
def test_every_way_to_hold_events_gives_rows_of_time_and_unit(returned, stored):
    found = stored(as_observation(returned, "events"))
    assert (found.values.tolist(), found.units) == (SPIKES, 2)


@pytest.mark.parametrize(
    ("returned", "units"), [([], 1), ([[], [], []], 3), (([], []), 1), (np.zeros((9, 4)), 4)]
)
def test_no_events_are_a_result(returned, units):
    found = as_observation(returned, "events")
    assert (found.values.shape, found.units) == ((0, 2), units)


def test_a_raster_of_two_units_is_not_taken_for_rows_of_events():
    raster = np.zeros((100, 2))
    raster[[10, 50], [1, 0]] = 1
    found = as_observation(raster, "events")
    assert (found.values.tolist(), found.span) == ([[10, 1], [50, 0]], (0, 99))
