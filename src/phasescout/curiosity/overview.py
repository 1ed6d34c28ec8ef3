"""The numbers behind Fig. 1: one more turn of the loop, taken from a finished search."""

import numpy as np
from pandas import DataFrame

from phasescout.base.arrays import stream
from phasescout.curiosity.behaviours import Behaviour
from phasescout.curiosity.experiment import Experiment
from phasescout.curiosity.featured import Featured
from phasescout.curiosity.replay import last_reducer
from phasescout.strategies.latent_cloud import LatentCloud
from phasescout.strategies.paper import mutate

EXAMPLES = 3
GOALS = 20
"""Of so many random goals the one farthest from any run is shown, so that the marks stand apart."""


def fig1(shown: Featured) -> dict[str, DataFrame]:
    runs, traces = shown.latent_runs(), shown.traces()
    kinds = traces.drop_duplicates("behaviour")
    examples = kinds.sort_values("behaviour", key=lambda names: names.map(list(Behaviour).index)).head(
        EXAMPLES
    )
    size = len(shown.search.sample_times)
    pixels = [
        {"cluster": cluster, "time": shown.search.sample_times[k // size], "bin": k % size, "share": share}
        for cluster, run in zip(examples.cluster, examples.run, strict=True)
        for k, share in enumerate(shown.search.features[run])
    ]
    return {
        "fig1_runs": runs,
        "fig1_traces": traces[traces.cluster.isin(examples.cluster)],
        "fig1_images": DataFrame(pixels),
        "fig1_step": _one_step(shown).filter(["point", *runs.columns]),
    }


def _one_step(shown: Featured) -> DataFrame:
    """A goal, the run nearest to it, the box that this run can mutate into, and the new run."""
    search = shown.search
    assert search.latent is not None
    experiment, rng = Experiment(shown.experiment), stream(search.seed, "overview")
    reach = search.settings["method"]["strategy"]["reach"]
    cloud = LatentCloud()
    cloud.extend(search.latent)

    goals = cloud.draw_goals(GOALS, rng)
    neighbours = cloud.nearest(goals)
    farthest = np.linalg.norm(goals - search.latent[neighbours], axis=1).argmax()
    goal, nearest = goals[farthest], neighbours[farthest]
    parent = search.points[nearest]
    child = mutate(parent, experiment.space, reach, rng)
    image = experiment.image(experiment.observe(len(search.points), experiment.space.decode(child)))

    points = {"nearest": parent, "new": child}
    points |= {"reach_low": np.maximum(parent - reach, 0), "reach_high": np.minimum(parent + reach, 1)}
    latent = {
        "goal": goal,
        "nearest": search.latent[nearest],
        "new": last_reducer(search).encode(image[None])[0],
    }
    in_space = DataFrame.from_dict(
        {name: experiment.space.decode(at) for name, at in points.items()}, "index"
    )
    in_latent = DataFrame.from_dict(latent, "index").rename(columns=lambda k: f"z{k + 1}")
    return in_space.join(in_latent, how="outer").reset_index(names="point")
