import numpy as np
import pytest
from scipy import stats

from phasescout.curiosity.comparison import compare
from phasescout.curiosity.metrics.coverage import cubes, diversity, entropy
from phasescout.curiosity.metrics.ideal_sampling import KNOWN_PHASES, divergence_from_ideal
from phasescout.curiosity.metrics.latent_shape import leading_dimensions, principal_axis
from phasescout.curiosity.replay import last_reducer


def test_an_even_sweep_of_the_coupling_has_the_divergence_of_the_regimes_widths():
    shares = KNOWN_PHASES["uniform"].shares({"K": (np.arange(2000) + 0.5) / 1000})
    np.testing.assert_allclose(shares, [0.065, 0.105, 0.83])
    assert divergence_from_ideal(shares) == pytest.approx(stats.entropy(shares, [1, 1, 1]))


def test_divergence_runs_from_zero_to_the_log_of_the_number_of_phases():
    assert divergence_from_ideal(np.full(3, 1 / 3)) == pytest.approx(0)
    assert divergence_from_ideal(np.array([0, 0, 1])) == pytest.approx(np.log(3))


def test_the_chimera_regions_have_their_triangles_areas_and_places():
    beta, disparity = np.random.default_rng(0).uniform((0, -1), (np.pi / 2, 1), (400_000, 2)).T
    areas = np.array([0.2679, 0.5 - 0.2679]) * 0.2239 / 2
    known = KNOWN_PHASES["chimera"]
    np.testing.assert_allclose(known.shares({"A": disparity, "beta": beta})[:2], areas / np.pi, rtol=0.05)
    found = known.locate({"A": np.array([0.2, 0.35, 0.1]), "beta": np.array([0.1, 0.1, 0.2])})
    assert [known.names[k] for k in found] == ["stable", "breathing", "synchronised"]


def test_diversity_and_entropy_equal_those_of_numpys_histogram_on_the_shared_range():
    rng = np.random.default_rng(0)
    latents = [rng.normal(0, width, (runs, 3)) for width, runs in ((1, 3000), (0.1, 2000))]
    together = np.concatenate(latents)
    limits = list(zip(together.min(axis=0), together.max(axis=0), strict=True))
    for latent, cells in zip(latents, cubes(latents), strict=True):
        counts = np.histogramdd(latent, 80, limits)[0].ravel()
        assert diversity(cells) == np.count_nonzero(counts)
        assert entropy(cells) == pytest.approx(stats.entropy(counts))


def test_cubes_need_no_grid_in_memory_and_survive_a_dead_dimension():
    latent = np.c_[np.random.default_rng(0).random((50, 30)), np.ones(50)]
    (cells,) = cubes([np.r_[latent, latent]])
    assert (diversity(cells), entropy(cells)) == (50, pytest.approx(np.log(50)))


def test_the_leading_dimensions_are_those_of_the_long_axis():
    rng = np.random.default_rng(0)
    latent = np.outer(rng.normal(size=500), [0.1, -2, 0.2, 3]) + rng.normal(0, 0.01, (500, 4))
    assert leading_dimensions(latent) == [3, 1]
    assert principal_axis(latent)[1] > 0.999
    assert principal_axis(np.ones((5, 2)))[1] == 0


def test_methods_measure_the_same_until_their_shared_seed_library_ends(small_search):
    searches = {method: small_search("uniform", method) for method in ("random_projection", "random")}
    metrics = compare("uniform", searches, last_reducer(searches["random_projection"]))
    seed = metrics[metrics.seed_library]
    assert seed.runs.max() == 30
    assert (seed.groupby("runs")[["diversity", "entropy", "divergence"]].nunique() == 1).all(axis=None)
    for method, final in metrics[metrics.runs == 60].set_index("method").iterrows():
        counts = np.histogram(searches[method].parameters, [0, 0.13, 0.34, 2])[0]
        assert final.divergence == pytest.approx(stats.entropy(counts, [1, 1, 1]))
