"""Each compiled simulator against scipy, a closed form, or its slow and obvious twin."""

import os
import subprocess
import sys

import numpy as np
import pytest
from scipy.integrate import solve_ivp

from phasescout.systems import (
    circle_map,
    gray_scott,
    lorenz,
    mackey_glass,
    pendulum,
    rossler,
    swarmalators,
    vicsek,
)


def solve(velocity, start, times):
    return solve_ivp(velocity, (0, times[-1]), start, "DOP853", times, rtol=1e-10, atol=1e-12).y.T


def test_lorenz_follows_scipy():
    def velocity(t, s):
        return 10 * (s[1] - s[0]), s[0] * (28 - s[2]) - s[1], s[0] * s[1] - 8 / 3 * s[2]

    expected = solve(velocity, [1, 1, 1], 1 + 0.02 * np.arange(1, 101))
    np.testing.assert_allclose(lorenz.simulate(28, settle=1, samples=100), expected, atol=1e-3)


def test_rossler_follows_scipy():
    def velocity(t, s):
        return -s[1] - s[2], s[0] + 0.2 * s[1], 0.3 + s[2] * (s[0] - 5.7)

    expected = solve(velocity, [1, 1, 0], 0.2 * np.arange(1, 201))
    np.testing.assert_allclose(rossler.simulate(0.2, 0.3, 5.7, settle=0, samples=200), expected, atol=1e-2)


def test_pendulum_follows_scipy():
    def velocity(t, s):
        return s[1], 1.15 * np.cos(2 * t / 3) - 0.5 * s[1] - np.sin(s[0])

    angle, speed = solve(velocity, [0, 0], pendulum.STEP * np.arange(32, 96)).T
    expected = np.column_stack([np.sin(angle), -np.cos(angle), speed])
    np.testing.assert_allclose(pendulum.simulate(1.15, 0.5, settle=1, cycles=2), expected, atol=5e-3)


def test_mackey_glass_follows_scipy_one_delay_at_a_time():
    def earlier(t):
        return [0.5]

    start, expected = [0.5], []
    for _ in range(6):

        def velocity(t, x, earlier=earlier):
            return 0.2 * earlier(t)[0] / (1 + earlier(t)[0] ** 10) - 0.1 * x

        earlier = solve_ivp(velocity, (0, 17), start, "DOP853", dense_output=True, rtol=1e-9).sol
        start = earlier(17)
        expected.append(start[0])
    np.testing.assert_allclose(
        mackey_glass.simulate(17, 10, settle=17, samples=86)[::17], expected, atol=1e-4
    )


def test_the_circle_map_without_coupling_is_a_rotation():
    x, y = circle_map.simulate(0.37, 0, settle=5, samples=50).T
    np.testing.assert_allclose(x + 1j * y, np.exp(2j * np.pi * (0.1 + 0.37 * np.arange(5, 55))), atol=1e-9)


def test_swarmalators_follow_their_equations():
    count, J, K = 21, 0.8, -0.4
    x, y, phase = np.random.default_rng(0).uniform(-1, 1, (3, count)) * [[1], [1], [np.pi]]
    place = x + 1j * y
    for _ in range(swarmalators.STEPS_PER_FRAME):
        offset, lag = place - place[:, None], phase - phase[:, None]
        distance = np.sqrt(np.abs(offset) ** 2 + swarmalators.SOFTENING)
        place = place + 0.2 * (offset * ((1 + J * np.cos(lag)) / distance - distance**-2)).mean(axis=1)
        phase = phase + 0.2 * K * (np.sin(lag) / distance).mean(axis=1)
    (frame,) = swarmalators.simulate(J, K, np.random.default_rng(0), particles=count, settle=0, frames=1)
    np.testing.assert_allclose(frame[:, 0] + 1j * frame[:, 1], place, atol=1e-3)
    np.testing.assert_allclose(np.exp(1j * frame[:, 2]), np.exp(1j * phase), atol=1e-3)


def test_gray_scott_follows_its_equations():
    def curvature(field):
        around = sum(np.roll(field, shift, axis) for shift in (1, -1) for axis in (0, 1))
        return (around - 4 * field) / (2.5 / 256) ** 2

    u, v = np.ones((32, 32)), np.zeros((32, 32))
    u[11:21, 11:21], v[11:21, 11:21] = np.random.default_rng(0).uniform(0.99, 1.01, (2, 10, 10)) * [
        [[0.5]],
        [[0.25]],
    ]
    for _ in range(360):
        du, dv = 2e-5 * curvature(u) - u * v**2 + 0.03 * (1 - u), 1e-5 * curvature(v) + u * v**2 - 0.085 * v
        u, v = u + du * 5 / 6, v + dv * 5 / 6
    (frame,) = gray_scott.simulate(0.03, 0.055, np.random.default_rng(0), size=32, duration=300, frames=1)
    assert v[0].max() > 0.05, "the pattern should have reached the edge"
    np.testing.assert_allclose(frame, v, atol=1e-4)


def test_gray_scott_is_stable_in_its_stiffest_corner():
    F, k = 0.08, 0.03
    filled = F / (2 * (F + k)) * (1 + np.sqrt(1 - 4 * (F + k) ** 2 / F))
    assert gray_scott.simulate(F, k, np.random.default_rng(0)) == pytest.approx(filled, abs=1e-4)


def test_vicsek_follows_its_rule():
    count, side = 24, 4.0
    x, y, heading = np.random.default_rng(1).random((3, count)) * [[side], [side], [2 * np.pi]]
    place = np.column_stack([x, y])
    for _ in range(vicsek.STEPS_PER_FRAME):
        offset = (place - place[:, None] + side / 2) % side - side / 2
        heading = np.angle((np.linalg.norm(offset, axis=2) < 1) @ np.exp(1j * heading))
        place = (place + vicsek.SPEED * np.column_stack([np.cos(heading), np.sin(heading)])) % side
    (frame,) = vicsek.simulate(
        0, count / side**2, np.random.default_rng(1), particles=count, settle=0, frames=1
    )
    np.testing.assert_allclose(frame, np.column_stack([place, heading]), atol=1e-3)


def test_lone_vicsek_particles_turn_by_the_noise_alone():
    heading = vicsek.simulate(0.2, 1e-4, np.random.default_rng(0), settle=0)[..., 2]
    assert np.cos(np.diff(heading, axis=0)).mean() == pytest.approx(np.sinc(0.2) ** 5, abs=0.02)


def test_a_cached_kernel_rounds_as_a_fresh_one(tmp_path):
    script = (
        "import sys, numpy; from phasescout.systems import swarmalators;"
        "movie = swarmalators.simulate(1, -0.75, numpy.random.default_rng(0), settle=30, frames=1);"
        "sys.stdout.buffer.write(movie.tobytes())"
    )
    environment = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path)}
    fresh, cached = (subprocess.check_output([sys.executable, "-c", script], env=environment) for _ in "12")
    assert len(fresh) == 1200 and fresh == cached
