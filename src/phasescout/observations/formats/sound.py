"""A WAV file, as a share of full scale, so that the depth in bits does not matter."""

import warnings
from pathlib import Path

import numpy as np

from phasescout.observations.observation import Observation


def read(path: Path, kind: str) -> Observation:
    from scipy.io import wavfile

    with warnings.catch_warnings(record=True) as complaints:
        warnings.simplefilter("always", wavfile.WavFileWarning)
        rate, samples = wavfile.read(path)
    if samples.dtype.kind in "iu":
        half = 2.0 ** (8 * samples.itemsize - 1)
        samples = samples / half - (samples.dtype.kind == "u")
    is_cut = any("EOF" in str(complaint.message) for complaint in complaints)
    notes = ("The recording is cut short: the file ends before its stated length.",) * is_cut
    return Observation(samples, np.arange(len(samples)) / rate, time_unit="s", notes=notes)
