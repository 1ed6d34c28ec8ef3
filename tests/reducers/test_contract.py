"""What every reducer promises, and the linear ones against scikit-learn."""

import subprocess
import sys

import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.random_projection import GaussianRandomProjection
from threadpoolctl import threadpool_limits

from phasescout.base.errors import InputError
from phasescout.reducers.table import REDUCERS, reducer

OPTIONS = {"vae": {"epochs": 15}}
IMAGE = {"image_shape": (7, 7), "filters": 2}
CASES = [*((method, {}) for method in REDUCERS), ("vae", IMAGE), ("random_vae", IMAGE)]
FEATURES = np.random.default_rng(0).random((120, 49), np.float32) * np.linspace(0.1, 1, 49, dtype=np.float32)


@pytest.fixture(params=CASES, ids=lambda case: case[0] + " on images" * bool(case[1]))
def new(request):
    method, options = request.param
    return lambda: reducer(method, 3, **options, **OPTIONS.get(method, {}))


def fitted(one, features=FEATURES, seed=0):
    one.fit(features, np.random.default_rng(seed))
    return one


def frozen(state):
    return {name: array.tobytes() for name, array in state.items()}


def test_a_run_has_the_same_latent_point_alone_and_in_any_batch(new):
    one = fitted(new())
    latent = one.encode(FEATURES)
    assert latent.shape == (120, 3)
    assert len(np.unique(latent, axis=0)) == 120
    np.testing.assert_array_equal(np.concatenate([one.encode(row[None]) for row in FEATURES]), latent)
    assert one.encode(FEATURES[:0]).shape == (0, 3)


def test_restoring_and_training_on_equals_never_stopping(new):
    first, second = fitted(new()), new()
    second.restore({name: array.copy() for name, array in first.state().items()})
    np.testing.assert_array_equal(first.encode(FEATURES), second.encode(FEATURES))
    for one, threads in ((first, 1), (second, 2)):
        with threadpool_limits(threads):
            fitted(one, FEATURES[30:], seed=1)
    assert frozen(first.state()) == frozen(second.state())


def test_training_changes_neither_the_features_nor_an_earlier_state(new):
    one, features = fitted(new()), FEATURES.copy()
    state = one.state()
    before = frozen(state)
    fitted(one, features[:50], seed=1)
    assert frozen(state) == before
    np.testing.assert_array_equal(features, FEATURES)


@pytest.mark.parametrize("features", [FEATURES[:1], np.zeros((9, 49))], ids=["one run", "equal runs"])
def test_a_poor_library_gives_finite_points(new, features):
    assert np.isfinite(fitted(new(), features).encode(FEATURES)).all()


@pytest.mark.parametrize("method", REDUCERS)
def test_fewer_features_than_latent_dimensions(method):
    one = fitted(reducer(method, 3, **OPTIONS.get(method, {})), FEATURES[:, :1])
    assert one.encode(FEATURES[:, :1]).shape == (120, 3)


@pytest.mark.parametrize(("method", "options"), [("random_vae", IMAGE), ("random_projection", {})])
def test_untrained_reducers_keep_their_first_draw(method, options):
    one = fitted(reducer(method, 3, **options))
    before = one.encode(FEATURES)
    np.testing.assert_array_equal(fitted(one, FEATURES[:20], seed=1).encode(FEATURES), before)


def test_pca_is_scikit_learns():
    theirs = PCA(4, svd_solver="full").fit(FEATURES[:80].astype(float)).transform(FEATURES)
    np.testing.assert_allclose(fitted(reducer("pca", 4), FEATURES[:80]).encode(FEATURES), theirs, atol=1e-9)


def test_the_projection_is_scikit_learns_for_the_same_draws():
    ours = reducer("random_projection", 4)
    ours.fit(FEATURES, np.random.RandomState(5))
    theirs = GaussianRandomProjection(4, random_state=5).fit_transform(FEATURES.astype(float))
    np.testing.assert_allclose(ours.encode(FEATURES), theirs, atol=1e-12)


def test_an_unknown_method_is_told_the_choices():
    with pytest.raises(InputError, match="random_projection"):
        reducer("umap", 2)


def test_only_training_the_vae_imports_torch():
    code = """if True:
        import sys, numpy as np
        from phasescout.reducers.table import reducer
        for method in ("pca", "random_projection", "random_vae"):
            one = reducer(method, 2)
            one.fit(np.eye(9), np.random.default_rng(0))
        vae = reducer("vae", 2)
        vae.restore(one.state() | {"moments": np.zeros(0), "steps": np.array(0)})
        vae.encode(np.eye(9))
        print(*sys.modules)"""
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"torch", "sklearn", "scipy"} & set(modules)
