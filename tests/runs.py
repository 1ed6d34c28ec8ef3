"""Runs whose behaviour is known, and what the feature maps make of them."""

import numpy as np
from scipy.integrate import solve_ivp

from phasescout.features.table import feature_map
from phasescout.observations.objects import as_observation


def measured(kind, run):
    return feature_map(kind).measure(as_observation(run, kind))


def words(kind, run):
    features = measured(kind, run)
    return feature_map(kind).words(np.array([list(features.values())]), list(features))[0]


def assert_same_features(kind, one, other, but=(), tolerance=1e-5):
    """`but` holds the beginnings of the names that may differ. Noise is not compared."""
    one, other = measured(kind, one), measured(kind, other)
    assert list(one) == list(other)
    differing = {
        name: (one[name], other[name])
        for name in one
        if not name.startswith(but) and not name.endswith("±")
        if not np.isclose(one[name], other[name], rtol=tolerance, atol=tolerance)
    }
    assert not differing, differing


def iterate(step, state, times=600):
    orbit = []
    for _ in range(times):
        state = step(*state)
        orbit.append(state)
    return np.array(orbit)


def logistic(r, times=600):
    return iterate(lambda x: (r * x * (1 - x),), (0.3,), times)


def integrate(velocity, start, duration, samples, **options):
    times = np.linspace(0, duration, samples)
    return solve_ivp(velocity, (0, duration), start, t_eval=times, **options).y.T
