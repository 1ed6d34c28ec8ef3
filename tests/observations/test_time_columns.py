import numpy as np
import pandas as pd
import pytest

from phasescout import Study
from phasescout.base.errors import InputError

TIMES = np.arange(500) * 0.1


@pytest.fixture
def study():
    return Study({"drive": (0, 1)})


@pytest.mark.parametrize("name", ["t", "Time", "Zeit", "Dauer [ms]"])
def test_a_dataframes_times_are_no_channel(study, name):
    framed = study.measure(pd.DataFrame({name: TIMES, "x": np.sin(TIMES)}))
    np.testing.assert_array_equal(framed.features, study.measure(np.sin(TIMES)).features)


def test_a_temperature_stays_a_channel(study):
    frame = pd.DataFrame({"T": np.cos(TIMES), "x": np.sin(TIMES)})
    np.testing.assert_array_equal(study.measure(frame).features, study.measure(frame.to_numpy()).features)


def test_uneven_times_are_refused(study):
    with pytest.raises(InputError, match="Resample the measurement evenly"):
        study.measure(pd.DataFrame({"t": TIMES**2, "x": np.sin(TIMES)}))
