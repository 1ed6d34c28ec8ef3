"""A file that only the user's own function reads is kept too."""

import numpy as np
import pytest

from phasescout import InputError, Study


def spread(path):
    return {"spread": np.loadtxt(path).std()}


def peak(path):
    return {"peak": np.loadtxt(path).max()}


def test_it_can_be_measured_again_after_the_original_is_gone(tmp_path):
    study = Study({"gain": (1, 2)}, path=tmp_path / "study", observes=spread)
    file, wave = tmp_path / "trace.txt", np.sin(2 * np.pi * np.arange(1000) / 20)
    gains = []
    for run in study.ask(4):
        gains.append(run.parameters["gain"])
        np.savetxt(file, gains[-1] * wave)
        study.tell(run.id, file)
    assert study.source(3).content == file.read_bytes()
    file.unlink()

    with pytest.raises(InputError, match=r"study\.source\(0\)"):
        study.observation(0)
    assert study.atlas(observes="series").phases.description[0].startswith("periodic")
    study.remeasure(peak)
    assert study.library.features[:, 0] == pytest.approx(gains)
