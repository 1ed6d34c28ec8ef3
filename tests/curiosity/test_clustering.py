from dataclasses import replace

import numpy as np
import pytest
from sklearn.cluster import AgglomerativeClustering
from sklearn.metrics import adjusted_rand_score

from phasescout.curiosity.clustering import cluster_search, watch
from phasescout.curiosity.clusterings_file import read_clusterings, write_clusterings
from phasescout.curiosity.density import NOISE, density_clusters
from phasescout.curiosity.featured import featured_replicate
from phasescout.curiosity.ward import ward
from phasescout.phases.representatives import representatives


@pytest.mark.parametrize("clusters", [1, 3, 10])
def test_ward_equals_scikit_learns(clusters):
    latent = np.random.default_rng(clusters).normal(size=(300, 4)).astype(np.float32)
    latent[:100] = latent[0]
    labels = ward(latent, clusters)
    assert set(labels) == set(range(clusters))
    assert adjusted_rand_score(labels, AgglomerativeClustering(clusters).fit_predict(latent)) == 1


@pytest.mark.parametrize("distinct", [1, 2])
def test_ward_never_parts_equal_points(distinct):
    latent = np.repeat(np.eye(2)[:distinct], 20, axis=0)
    assert np.bincount(ward(latent, 6)).tolist() == [20] * distinct


def test_hdbscan_finds_blobs_and_leaves_an_outlier_as_noise():
    rng = np.random.default_rng(0)
    blobs = np.repeat([[0, 0], [5, 0], [0, 5]], 60, axis=0) + rng.normal(0, 0.2, (180, 2))
    labels = density_clusters(np.r_[blobs, [[40, 40]]], 20)
    assert adjusted_rand_score(labels[:-1], np.repeat(range(3), 60)) == 1
    assert labels[-1] == NOISE


def test_too_few_runs_for_two_clusters_are_all_noise():
    assert (density_clusters(np.random.default_rng(0).random((30, 2)), 100) == NOISE).all()


def test_a_representative_is_the_member_nearest_to_its_clusters_centre():
    latent = np.array([[0.0], [1], [2], [3], [100], [2.1], [7]])
    labels = np.array([0, 0, 0, 0, 0, NOISE, 1])
    assert representatives(latent, labels).tolist() == [2, 6]
    assert representatives(latent, labels, np.mean).tolist() == [3, 6]


def test_clusters_are_numbered_by_coherence_and_keep_their_members(small_search):
    search = small_search("uniform")
    found = cluster_search(search, "ward", 3)
    assert adjusted_rand_score(found.labels, ward(search.latent, 3)) == 1
    assert found.labels[found.representatives].tolist() == [0, 1, 2]
    assert (np.diff(np.abs(found.mean_fields).mean(axis=(1, 2))) > 0).all()
    for run, mean_fields in zip(found.representatives, found.mean_fields, strict=True):
        np.testing.assert_array_equal(watch(search, run).mean_fields, mean_fields)


def test_clusterings_come_back_from_their_file_even_if_all_is_noise(small_search, tmp_path):
    search = small_search("chimera")
    made = [cluster_search(search, "ward", 4), cluster_search(search, "hdbscan", 100)]
    write_clusterings(tmp_path / "clusters.h5", made, {}, 0)
    for before, after in zip(made, read_clusterings(tmp_path / "clusters.h5"), strict=True):
        for name, array in vars(before).items():
            assert array.tolist() == getattr(after, name).tolist()
    assert (made[1].labels == NOISE).all()


def test_the_featured_replicate_is_the_first_with_most_named_behaviours(small_search):
    found = cluster_search(small_search("chimera"), "ward", 2)
    shown = (["chiral", "incoherent"], ["synchronised", "other"], ["synchronised", "stable chimera"])
    replicates = [replace(found, behaviours=np.array(names)) for names in (*shown, shown[-1])]
    assert featured_replicate("chimera", replicates) == 2
