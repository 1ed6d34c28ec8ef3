import json

import pytest

from phasescout import Observation


@pytest.fixture
def stored():
    """An observation after a trip through plain arrays and strict JSON."""

    def trip(observation):
        arrays, facts = observation.to_arrays()
        assert all(array.dtype.kind in "biufc" for array in arrays.values())
        copies = {name: array.copy() for name, array in arrays.items()}
        return Observation.from_arrays(copies, json.loads(json.dumps(facts, allow_nan=False)))

    return trip
