"""A study stored in format 1 must open whole. If this fails, a new version needs a migration."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from phasescout import Study

TIMES = np.arange(600) * 0.1


def ringing(growth, speed):
    """What was measured: rest below a growth of 0.5, and a cycle above it."""
    return np.sin((1 + speed) * TIMES) * (np.ones(len(TIMES)) if growth > 0.5 else np.exp(-TIMES))


@pytest.fixture
def study(tmp_path):
    return Study.open(shutil.copytree(Path(__file__).with_name("format_1"), tmp_path / "study"))


def test_its_runs_and_phases_are_all_there(study):
    atlas = study.atlas()
    good = atlas.runs[atlas.runs.status == "ok"]
    assert (len(good), [run.id for run in study.pending()]) == (12, [13])
    assert atlas.runs.reason[12] == "the fuse blew"
    assert good.groupby(good.growth > 0.5).phase.nunique().tolist() == [1, 1]
    assert len(atlas.phases) == 2


def test_new_measurements_are_described_as_the_stored_ones_were(study):
    for run in study.library.good.tolist():
        measured = study.measure(ringing(**study.run(run).parameters))
        np.testing.assert_allclose(measured.features, study.library.features[run], rtol=1e-3, atol=1e-4)
    study.tell(13, ringing(**study.run(13).parameters))
    assert study.ask()[0].id == 14
