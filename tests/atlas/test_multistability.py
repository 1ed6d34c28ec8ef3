"""Normal forms whose coexisting attractors are known, explored with default settings."""

import numpy as np
import pytest

import phasescout


def hopf(mu, cubic, rng):
    """With cubic = 2, rest and a limit cycle coexist for -1 < mu < 0; with cubic = -2, nowhere."""
    radius, radii = rng.uniform(0.1, 1.5), []
    for _ in range(600):
        radius += 0.05 * (mu * radius + cubic * radius**3 - radius**5)
        radii.append(radius)
    return np.array(radii) * np.cos(0.3 * np.arange(600))


def test_a_subcritical_hopf_bifurcation_is_multistable():
    atlas = phasescout.explore(hopf, {"mu": (-2, 0.5), "cubic": 2}, budget=400)
    phases = atlas.predict({"mu": [-1.8, 0.4]})
    assert atlas.phases.multistable[phases].any() and "multistable" in str(atlas)


def test_a_supercritical_hopf_bifurcation_is_not():
    atlas = phasescout.explore(hopf, {"mu": (-2, 2), "cubic": -2}, budget=400)
    phases = atlas.phases.loc[atlas.predict({"mu": [-1.8, 1.8]})]
    assert phases.multistable.tolist() == [False, False] and phases.reruns.min() >= 3


def test_the_two_wells_of_a_pitchfork_are_multistable():
    def settled(r, rng):
        return [np.sqrt(max(r, 0)) * rng.choice([-1, 1])]

    atlas = phasescout.explore(settled, {"r": (-1, 1)}, budget=400, observes="vector")
    assert atlas.phases.multistable[atlas.predict({"r": 0.8})]
    assert atlas.phases.share[atlas.predict({"r": -0.5})] == pytest.approx(0.5, abs=0.03)
