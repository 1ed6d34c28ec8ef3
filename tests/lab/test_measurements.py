from pathlib import Path

import numpy as np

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
