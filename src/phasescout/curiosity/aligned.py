"""The human-aligned search of Appendix F: the paper's search, warm-started, counting only accepted runs."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

import numpy as np

from phasescout.base.arrays import Array, Arrays, stream
from phasescout.curiosity.experiment import Experiment
from phasescout.curiosity.library_file import Search
from phasescout.curiosity.search import (
    library_arrays,
    open_study,
    retrain,
    round_of_each,
    run_batch,
    snapshot,
)
from phasescout.steering.anchors import Steering, require_acceptance
from phasescout.study.study import Study


def warm_start(earlier: Search, steering: Steering) -> Arrays:
    """The earlier search's best-scored runs and its last reducer, which counts as trained on them."""
    assert earlier.latent is not None
    runs = steering.favourites(earlier.features)
    state = earlier.state | {"trained_at": np.array(len(runs)), "latent": earlier.latent[runs]}
    return {
        "points": earlier.points[runs],
        "features": earlier.features[runs],
        **{f"state/{name}": array for name, array in state.items()},
    }


def open_aligned(earlier: Search, steering: Steering, arrays: Arrays, path: Path | None = None) -> Study:
    """`arrays` is a `warm_start` or a `snapshot`."""
    method = earlier.settings["method"]
    # However few runs the warm start has, they stand in for the random seed library.
    method = method | {"strategy": method["strategy"] | {"seed_runs": 1}}
    seed = int(stream(earlier.seed, "aligned").integers(2**62))
    return open_study(Experiment(earlier.settings["experiment"]), method, arrays, seed, steering, path)


def accept_runs(
    study: Study,
    observe: Callable[[int, Mapping[str, float]], Array],
    warm_runs: int,
    round_runs: int,
    accepted_runs: int,
    min_acceptance: float,
    before_saving: Callable[[int], None] = lambda accepted: None,
) -> Iterator[int]:
    """Go on until `accepted_runs` have joined the warm start, and yield their count as each round ends."""
    library = study.library
    while (done := len(library.accepted) - warm_runs) < accepted_runs:
        goal = min(done + round_runs, accepted_runs)
        tried_before, accepted_before = len(library), len(library.accepted)
        with study.together():
            while (missing := warm_runs + goal - len(library.accepted)) > 0:
                run_batch(study, observe, missing)
                accepted, tried = len(library.accepted) - accepted_before, len(library) - tried_before
                require_acceptance(accepted, tried, min_acceptance)
            retrain(study)
            before_saving(goal)
        yield goal


def aligned_arrays(experiment: Experiment, study: Study, warm_runs: int, round_runs: int) -> Arrays:
    """The datasets of library.h5: a row for each run of the warm start and each accepted one."""
    searched, kept = snapshot(study), study.library.accepted
    rejected = np.delete(searched["points"], kept, axis=0)
    searched |= {name: searched[name][kept] for name in ("points", "features")}
    searched |= {"accepted": np.arange(len(kept)), "rejected_points": rejected}
    return library_arrays(experiment, searched, round_of_each(len(kept), warm_runs, round_runs))
