"""Bring a stored search back to life: its model, a run's whole trajectory, its last reducer."""

from phasescout.base.arrays import Array, subgroup
from phasescout.curiosity.library_file import Search
from phasescout.reducers.protocol import Reducer
from phasescout.reducers.table import reducer
from phasescout.systems.oscillator_model import OscillatorModel, Start
from phasescout.systems.table import model


def searched_model(search: Search) -> OscillatorModel:
    experiment = search.settings["experiment"]
    return model(experiment["system"], experiment["population_size"])


def replay(search: Search, run: int, times: Array) -> Array:
    """The phases of one run, (times, oscillators)."""
    system = searched_model(search)
    row = run if system.redraws else slice(None)
    parameters = dict(zip(search.names, search.parameters[run].tolist(), strict=True))
    return system.simulate(parameters, Start(search.initial_phases[row], search.frequencies[row]), times)


def last_reducer(search: Search) -> Reducer:
    method = search.settings["method"]
    restored = reducer(method["name"], **method["reducer"])
    restored.restore(subgroup(search.state, "reducer"))
    return restored
