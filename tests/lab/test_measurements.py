from pathlib import Path

import numpy as np
import pytest
from scipy.io import wavfile

from phasescout import Study

TIMES = np.arange(300) / 100
VOLTS, AMPS = np.round(np.sin(10 * TIMES), 3), np.round(np.cos(10 * TIMES), 3)


def test_exports_of_two_instruments_agree_in_one_study(phasescout):
    np.savetxt("0.csv", np.c_[TIMES, VOLTS, AMPS], delimiter=",", header="t (s),U (V),I (A)", comments="")
    other = np.c_[AMPS, 1000 * VOLTS, 1000 * TIMES]
    np.savetxt("1.txt", other, header="i u Time\nA mV ms", footer="End of data", comments="")
    phasescout("ask lab -r a=0:1 -n 3")
    phasescout("tell lab --id 0 0.csv")
    assert "Note on run 1: The rows end before 'End of data'" in phasescout("tell lab --id 1 1.txt")
    study = Study.open("lab")
    study.tell(2, Path("0.csv"))
    features = study.library.features
    np.testing.assert_allclose(features[1], features[0], rtol=1e-4, atol=1e-4)
    np.testing.assert_array_equal(features[2], features[0])
    np.testing.assert_array_equal(study.observation(2).times, TIMES)


@pytest.mark.parametrize(
    ("first", "second", "note"),
    [
        ("scope.csv", "sound.wav", "This measurement states no unit, and the study's others are in V"),
        ("sound.wav", "scope.csv", "This measurement is in V, and the study's others state no unit"),
    ],
)
def test_a_sound_beside_volts_gets_a_note(phasescout, first, second, note):
    np.savetxt("scope.csv", np.c_[TIMES, VOLTS], delimiter=",", header="t (s),U (V)", comments="")
    wavfile.write("sound.wav", 100, (10_000 * VOLTS).astype(np.int16))
    phasescout("ask lab -r a=0:1 -n 4")
    assert "Note" not in phasescout(f"tell lab --id 0 {first}") + phasescout(f"tell lab --id 1 {first}")
    with pytest.warns(UserWarning, match=note):
        Study.open("lab").save("copy").tell(2, Path(second))
    assert f"Note on run 2: {note}" in phasescout(f"tell lab --id 2 {second}")
