import numpy as np
import pytest

from phasescout.features.table import feature_map
from phasescout.observations.objects import as_observation
from phasescout.study.format_1_names import FIELD, SERIES, names_of

SHARED = {
    "series": {
        "synchrony of channels",
        *(f"{name} of channel {at}" for name in ("mean", "amplitude") for at in "01"),
    },
    "phases": {"coherence", "swing of coherence", "2-cluster order"},
    "particles": {"alignment", "swing of alignment", "milling"},
    "field": {"mean", "contrast", "swing in time", "wavelength in cells", "anisotropy"},
}
SHAPES = {"series": (64, 2), "phases": (64, 5), "particles": (8, 9, 3), "field": (8, 16, 16)}


@pytest.mark.parametrize("kind", SHARED)
def test_a_map_takes_up_no_old_name_unnoticed(kind):
    """If this fails, compare the two meanings, and then add the name here or call the old one "former"."""
    today = feature_map(kind).measure(as_observation(np.random.default_rng(0).random(SHAPES[kind]), kind))
    old = np.zeros(len(SERIES) + 8) if kind == "series" else np.ones(len(FIELD))
    assert set(names_of(kind, old)) & set(today) == SHARED[kind]


def test_a_value_that_stood_in_for_another_is_named_for_what_it_is():
    drifting = np.r_[np.zeros(len(SERIES)), 0, 0, 0.1, 5, 1, 1, 0, 1]
    assert names_of("series", drifting, ("x", "v"))[len(SERIES) :: 4] == ("start of x", "mean of v")
    assert "contrast" not in names_of("field", np.zeros(len(FIELD)))
