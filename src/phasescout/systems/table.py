"""The oscillator models by name. Each is imported on demand, so an edit to one reruns no other."""

from pkgutil import resolve_name

from phasescout.base.errors import InputError
from phasescout.systems.oscillator_model import OscillatorModel

OSCILLATOR_MODELS = {
    "uniform": "phasescout.systems.uniform:Uniform",
    "chimera": "phasescout.systems.chimera:Chimera",
    "three_population": "phasescout.systems.three_population:ThreePopulation",
    "ten_population": "phasescout.systems.ten_population:TenPopulation",
}


def model(name: str, population_size: int | None = None) -> OscillatorModel:
    """`population_size` is the paper's unless given."""
    if name not in OSCILLATOR_MODELS:
        raise InputError(f"There is no model called {name!r}. Choose from {', '.join(OSCILLATOR_MODELS)}.")
    build = resolve_name(OSCILLATOR_MODELS[name])
    return build() if population_size is None else build(population_size)
