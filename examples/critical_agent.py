"""Does an agent that is tuned to criticality sit at the edge between behaviours?

A Boltzmann machine learns to drive the mountain car. The search then varies its inverse temperature β and
the strength of the car's engine, and sees only the car's path. The peak of the heat capacity, which the
search never sees, is drawn over the phases.

A brain of six neurons changes its ways gradually, and the ready features find no gap between them.
So this example also shows a feature map of one's own, whose thresholds name three ways of driving.

Run `python examples/critical_agent.py [BUDGET]`. It writes critical_agent.html and critical_agent.pdf.
"""

import sys
from functools import cache
from itertools import count

import numpy as np

import phasescout
from phasescout import criticality
from phasescout.criticality.bodies.mountain_car import MountainCar
from phasescout.criticality.kernels.track import height
from phasescout.features.protocol import Entry, FeatureMap

RANGES = {"beta": (0.1, 4.0, "log"), "engine": (0.0004, 0.0016)}  # it is trained at β = 1 and 0.001
STEPS = 20_000
TOP = 0.99


class Driving(FeatureMap):
    kind = "series"

    def __call__(self, path):
        heights = height(path[:, 0])
        return np.array([heights.mean(), np.mean(heights > TOP)])

    def entries(self, size):
        return [Entry("mean height", quoted=True), Entry("share of time at a top", quoted=True)]

    def regimes(self, features):
        cases = {"keeps climbing to a top": features[:, 1] > 0.02, "swings wide": features[:, 0] > -0.5}
        return np.select(list(cases.values()), list(cases), "rocks in the valley")


@cache
def climber():
    """Only some agents learn to swing the car out of the valley. This is the first that does."""
    agents = (criticality.train(seed=seed) for seed in count())
    return next(agent for agent in agents if criticality.simulate(agent, STEPS).readings["height"].mean() > 0)


def with_engine(engine):
    return criticality.Agent(climber().machine, MountainCar(engine=engine))


def simulate(beta, engine, rng):
    run = criticality.simulate(
        with_engine(engine), STEPS, beta=beta, burn_in=5000, seed=int(rng.integers(2**31))
    )
    return np.column_stack([run.readings["position"], run.readings["velocity"]])


def critical_beta(engine):
    analysis = criticality.sweep(with_engine(engine), lowest=0.1, highest=4.0, count=12, steps=100_000)
    return analysis.summary["peak_beta"]


if __name__ == "__main__":
    budget = int(sys.argv[1]) if len(sys.argv) > 1 else 1000
    atlas = phasescout.explore(simulate, RANGES, budget=budget, observes=Driving())
    print(atlas)

    engines = np.linspace(*RANGES["engine"], 7)
    peaks = [critical_beta(engine) for engine in engines]
    betas = np.geomspace(*RANGES["beta"][:2], 200)
    for engine, peak in zip(engines, peaks, strict=True):
        phases = atlas.predict({"beta": betas, "engine": engine})
        climbing = betas[atlas.phases.description[phases].str.startswith("keeps climbing")]
        onset = f"climbs from β = {climbing[0]:.2f}" if len(climbing) else "never climbs"
        print(f"engine {engine:.4f}: the heat capacity peaks at β = {peak:.2f}, and the car {onset}")

    atlas.save_html("critical_agent.html", title="A critical agent")
    figure = atlas.plot("beta", "engine")
    figure.axes[0].plot(peaks, engines, "k--")
    figure.axes[0].set_title("dashed: the peak of the heat capacity", fontsize=7)
    figure.savefig("critical_agent.pdf")
