import numpy as np

from phasescout.criticality.curves import spline_peak

BETA = np.array([0.1, 0.3, 1.0, 3.0, 10.0])


def test_a_swing_at_the_end_of_the_range_is_not_the_peak():
    assert spline_peak(BETA, np.array([0.0, 0.2, 0.5, -0.3, 1.3])) == (1.0, 0.5)


def test_a_curve_that_only_rises_peaks_at_its_end():
    assert spline_peak(BETA, np.arange(5.0)) == (10.0, 4.0)
