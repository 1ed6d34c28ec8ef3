from copy import deepcopy
from dataclasses import replace

import numpy as np
import pytest

from phasescout.base.errors import InputError
from phasescout.curiosity import aligned, alignment_effect
from phasescout.curiosity.cluster_scores import rule_scores
from phasescout.curiosity.experiment import Experiment
from phasescout.curiosity.replay import last_reducer
from phasescout.curiosity.scorings_file import Scoring, read_scorings, steering_of, write_scorings
from phasescout.curiosity.search import snapshot


@pytest.fixture
def steer(surveyed, tmp_path):
    def stored(*rounds):
        parts = surveyed.method, surveyed.reducer, surveyed.clusters.centres
        write_scorings(tmp_path / "steering.h5", [Scoring(*parts, np.array(scores)) for scores in rounds])
        return steering_of(read_scorings(tmp_path / "steering.h5"))

    return stored


def search_on(naive, steering, accepted_runs, resumed=None, min_acceptance=0.02, path=None):
    """The datasets of library.h5, and the snapshot after each round."""
    experiment, start = Experiment(naive.settings["experiment"]), aligned.warm_start(naive, steering)
    sizes = len(start["points"]), naive.settings["round_runs"]
    study = aligned.open_aligned(naive, steering, resumed or start, path)
    rounds = aligned.accept_runs(study, experiment.observe, *sizes, accepted_runs, min_acceptance)
    snapshots = {accepted: deepcopy(snapshot(study)) for accepted in rounds}
    return aligned.aligned_arrays(experiment, study, *sizes), snapshots


def test_the_search_starts_from_the_best_clusters_with_the_old_weights(naive, surveyed, steer):
    steering = steer([0, 0.8, 0.5, 0.8, 0])
    start = aligned.warm_start(naive, steering)
    best = np.isin(surveyed.clusters.labels, [1, 3])
    np.testing.assert_array_equal(start["points"], naive.points[best])
    study = aligned.open_aligned(naive, steering, start)
    np.testing.assert_array_equal(study.strategy.update(study.library), naive.latent[best])
    np.testing.assert_array_equal(study.strategy.reducer.weights, last_reducer(naive).weights)


def test_only_accepted_runs_count_and_the_judge_stays_frozen(naive, surveyed, steer):
    steering = steer(rule_scores(surveyed))
    found, snapshots = search_on(naive, steering, 50)
    assert list(snapshots) == [20, 40, 50]
    assert np.bincount(found["round"])[1:].tolist() == [20, 20, 10]
    assert len(found["latent"]) == len(found["points"])
    assert len(found["points"]) + len(found["rejected_points"]) == len(snapshots[50]["points"])
    assert len(found["rejected_points"]) > 0
    assert steering.probabilities(found["features"]).min() > 0
    np.testing.assert_allclose(steering.encode(naive.features), naive.latent)
    assert not np.array_equal(found["state/reducer/weights"], naive.state["reducer/weights"])


def test_a_resumed_search_equals_an_unbroken_one(naive, steer):
    steering = steer([0.5, 0.5, 1, 0.5, 1])
    whole, snapshots = search_on(naive, steering, 40)
    np.testing.assert_equal(search_on(naive, steering, 40, resumed=snapshots[20])[0], whole)


def test_a_search_goes_on_from_its_folder(naive, steer, tmp_path):
    steering = steer([0.5, 0.5, 1, 0.5, 1])
    search_on(naive, steering, 20, path=tmp_path / "study")
    found, snapshots = search_on(naive, steering, 40, path=tmp_path / "study")
    assert list(snapshots) == [40]
    np.testing.assert_equal(found, search_on(naive, steering, 40)[0])


def test_scores_that_accept_almost_nothing_end_in_a_message(naive, steer):
    with pytest.raises(InputError, match="accepted 0 of the last 101 runs"):
        search_on(naive, steer([1e-9] * 5), 40, min_acceptance=0.1)


def test_stored_rounds_of_scoring_keep_their_order(naive, surveyed, steer):
    steering = steer([0, 0.5, 1, 1, 1], [1, 1, 0.25, 0, 1])
    representatives = naive.features[surveyed.clusters.representatives]
    assert steering.probabilities(representatives).tolist() == [0, 1, 0.25, 0, 1]


def test_rejected_runs_count_as_cost_and_inherited_ones_earn_nothing(surveyed):
    def search(active, inherited, simulated):
        return replace(surveyed, active=np.array(active), inherited=np.array(inherited), simulated=simulated)

    naive = search([0, 0, 0, 3, 1, 2], [True] * 4 + [False] * 2, simulated=2)
    steered = search([3, 2, 2, 5, 4, 1], [True] * 2 + [False] * 4, simulated=10)
    effect = alignment_effect.effect_table([[naive], [steered]]).set_index("search")
    assert effect.share_of_accepted.to_dict() == {"random": 0.25, "naive": 0.5, "aligned": 0.75}
    assert effect.share_of_simulated.to_dict() == {"random": 0.25, "naive": 0.5, "aligned": 0.3}
