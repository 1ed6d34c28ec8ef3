"""Results as the real packages hand them over."""

import numpy as np
import pandas as pd
import pytest
from scipy.integrate import solve_ivp

from phasescout.observations.fields import as_species, species_names
from phasescout.observations.objects import RunFailed, as_observation
from phasescout.observations.times import evenly_sampled

TIMES = np.arange(200) * 0.25
CIRCLE = np.c_[np.cos(TIMES), np.sin(TIMES)]


def rotation(t, y):
    return [-y[1], y[0]]


def test_solve_ivp_as_it_is_and_in_pieces(stored):
    solution = solve_ivp(rotation, (0, 50), [1, 0], rtol=1e-6)
    for returned in (
        solution,
        (solution.t, solution.y.T),
        (solution.t, solution.y),
        {"t": solution.t, "y": solution.y},
        np.c_[solution.t, solution.y.T],
    ):
        values, step = evenly_sampled(stored(as_observation(returned, "series")))
        np.testing.assert_allclose(values[:, 0], np.cos(step * np.arange(len(values))), atol=1e-4)
    again = stored(as_observation(solution, "series")).as_returned()
    np.testing.assert_array_equal(again.y, solution.y)
    assert (again.success, again["message"], again.nfev) == (True, solution.message, solution.nfev)


def test_a_solver_that_gave_up_has_failed_with_its_own_message():
    solution = solve_ivp(lambda t, y: y**2, (0, 5), [1.0], t_eval=np.linspace(0, 5, 100))
    with pytest.raises(RunFailed, match=solution.message) as caught:
        as_observation(solution, "series")
    with pytest.raises(RunFailed, match=solution.message):
        as_observation(caught.value.observation, "series")
    assert not as_observation(solution, "custom").as_returned().success


def test_a_run_that_stops_itself_has_a_result():
    def lands(t, y):
        return y[0]

    lands.terminal = True
    solution = solve_ivp(lambda t, y: [y[1], -2], (0, 50), [4, 0], events=lands)
    assert solution.status == 1
    assert as_observation(solution, "series").times[-1] == pytest.approx(2)


def test_a_solver_run_backwards_is_read_in_the_order_that_it_ran():
    solution = solve_ivp(rotation, (0, -50), [1, 0], dense_output=True, rtol=1e-6)
    values, step = evenly_sampled(as_observation(solution, "series"))
    np.testing.assert_allclose(values[:, 1], -np.sin(step * np.arange(len(values))), atol=1e-4)


def test_roadrunners_named_columns(stored):
    antimony, roadrunner = pytest.importorskip("antimony"), pytest.importorskip("roadrunner")
    antimony.loadAntimonyString("model decay\n A -> B; 0.5 * A\n A = 2; B = 0\nend")
    result = roadrunner.RoadRunner(antimony.getSBMLString("decay")).simulate(0, 10, 101)
    found = stored(as_observation(result, "series"))
    assert found.names == ("[A]", "[B]") and not found.notes and not found.extras
    np.testing.assert_allclose(found.values[:, 0], 2 * np.exp(-found.times / 2), atol=1e-4)
    np.testing.assert_array_equal(found.as_returned()["[B]"], result["[B]"])
    np.testing.assert_array_equal(found.as_returned()[:, 0], result[:, 0])


def test_mesas_tables_of_the_model_and_of_its_agents(stored):
    mesa = pytest.importorskip("mesa")
    model = mesa.Model()
    for speed in (1.0, 2.0, 3.0):
        agent = mesa.Agent(model)
        agent.x, agent.y = 0.0, speed
    collector = mesa.DataCollector(
        {"happy": lambda m: m.steps % 3, "half": lambda m: 0.5}, {"y": "y", "x": "x"}
    )
    for _ in range(20):
        model.step()
        for agent in model.agents:
            agent.x += agent.y
        collector.collect(model)

    for returned in (collector, collector.get_model_vars_dataframe()):
        found = stored(as_observation(returned, "series"))
        assert found.names == ("happy", "half")
        pd.testing.assert_frame_equal(found.as_returned(), collector.get_model_vars_dataframe())
    table = collector.get_agent_vars_dataframe()
    agents = stored(as_observation(table, "particles"))
    assert agents.names == ("x", "y")
    np.testing.assert_array_equal(agents.values[..., 0], np.outer(agents.times, [1, 2, 3]))
    pd.testing.assert_frame_equal(agents.as_returned(), table)


def test_py_pdes_storage_and_fields(stored):
    pde = pytest.importorskip("pde")
    grid = pde.UnitGrid([8, 12], periodic=True)
    state = pde.FieldCollection(
        [pde.ScalarField(grid, 1.0, label="u"), pde.ScalarField(grid, 2.0, label="v")]
    )
    storage = pde.MemoryStorage()
    equation = pde.PDE({"u": "-u", "v": "0"})
    equation.solve(state, 2, dt=0.01, backend="numpy", adaptive=False, tracker=storage.tracker(0.5))
    found = stored(as_observation(storage, "field"))
    assert species_names(found) == ("u", "v") and as_species(found).shape == (5, 2, 8, 12)
    np.testing.assert_allclose(as_species(found)[:, 0, 0, 0], np.exp(-found.times), rtol=0.02)
    assert species_names(as_observation(state, "image")) == ("u", "v")
    assert as_species(as_observation(storage.extract_field("v"), "snapshots")).shape == (5, 1, 8, 12)
    for field in (storage, state):
        np.testing.assert_array_equal(stored(as_observation(field, "custom")).as_returned().data, field.data)


def test_xarray_with_time_along_any_dimension(stored):
    xr = pytest.importorskip("xarray")
    time = xr.DataArray(TIMES, dims="time", attrs={"units": "ms"})
    array = xr.DataArray(CIRCLE.T, dims=("variable", "time"), coords={"time": time, "variable": ["x", "y"]})
    for returned in (array, array.to_dataset("variable")):
        found = stored(as_observation(returned, "series"))
        assert (found.names, found.time_unit) == (("x", "y"), "ms")
        np.testing.assert_array_equal(np.c_[found.times, found.values], np.c_[TIMES, CIRCLE])
        xr.testing.assert_identical(found.as_returned(), returned)

    u = np.random.default_rng(0).random((3, 8, 9))
    fields = xr.Dataset({"u": (("t", "y", "x"), u), "v": (("x", "y", "t"), -u.T)}, {"t": [0, 1, 5]})
    found = as_observation(fields, "field")
    assert species_names(found) == ("u", "v") and found.times.tolist() == [0, 1, 5]
    np.testing.assert_array_equal(as_species(found), np.stack([u, -u], axis=1))


def test_torch_tensors(stored):
    torch = pytest.importorskip("torch")
    tensor = torch.tensor(CIRCLE, dtype=torch.float32, requires_grad=True)
    for returned in (tensor, list(tensor), (torch.tensor(TIMES), tensor), {"x": tensor}):
        np.testing.assert_array_equal(
            as_observation(returned, "series").values, CIRCLE.astype("f4"), strict=True
        )
    assert torch.equal(stored(as_observation(tensor, "custom")).as_returned(), tensor)
    np.testing.assert_allclose(as_observation(tensor.bfloat16(), "series").values, CIRCLE, atol=0.01)


def test_jax_arrays(stored):
    jnp = pytest.importorskip("jax.numpy")
    array = jnp.asarray(CIRCLE)
    found = stored(as_observation((jnp.asarray(TIMES), array), "series"))
    np.testing.assert_array_equal(found.values, CIRCLE.astype("f4"), strict=True)
    assert evenly_sampled(found)[1] == 0.25
    assert type(found.as_returned()[1]) is type(array)
    np.testing.assert_allclose(as_observation(array.astype(jnp.bfloat16), "series").values, CIRCLE, atol=0.01)


def test_diffraxs_solution_without_its_padding_and_with_its_complaint():
    diffrax = pytest.importorskip("diffrax")

    def solved(end):
        term, steps = diffrax.ODETerm(lambda t, y, _: -y), diffrax.SaveAt(steps=True)
        return diffrax.diffeqsolve(
            term, diffrax.Heun(), 0, np.array(end), 0.125, 1.0, saveat=steps, max_steps=64, throw=False
        )

    found = as_observation(solved(4.0), "series")
    np.testing.assert_allclose(found.values[:, 0], np.exp(-0.125 * np.arange(1, 33)), rtol=0.02)
    with pytest.raises(RunFailed, match="maximum number of solver steps"):
        as_observation(solved(40.0), "series")
