"""Swarmalators: particles that attract by phase (J), and pull their neighbours' phases together (K).

Run `python examples/swarmalators.py [BUDGET]`. It writes swarmalators.html and swarmalators.pdf.
"""

import sys

import numpy as np

import phasescout
from phasescout.systems.swarmalators import simulate  # (J, K, rng) -> (time, particle, [x, y, phase])

RANGES = {"J": (0.0, 1.0), "K": (-1.0, 1.0)}
# The five states of O'Keeffe, Hong and Strogatz (2017). The search is not told of them.
# The static wave exists only on the line K = 0, so it lands in a phase on one side of that line.
LANDMARKS = {
    "static sync": {"J": 0.1, "K": 1.0},
    "static async": {"J": 0.1, "K": -1.0},
    "static phase wave": {"J": 1.0, "K": 0.0},
    "splintered phase wave": {"J": 1.0, "K": -0.1},
    "active phase wave": {"J": 1.0, "K": -0.75},
}

if __name__ == "__main__":
    budget = int(sys.argv[1]) if len(sys.argv) > 1 else 1000
    atlas = phasescout.explore(simulate, RANGES, budget=budget, observes="particles")
    print(atlas)
    atlas.save_html("swarmalators.html", title="Swarmalators")
    atlas.plot().savefig("swarmalators.pdf")

    # Where do the published states land? Run them, and add them to the study.
    study, rng = atlas.study, np.random.default_rng(0)
    runs = {name: study.add(point, simulate(**point, rng=rng)) for name, point in LANDMARKS.items()}
    final = study.atlas()
    landed = {name: final.phases.description[final.runs.phase[run]] for name, run in runs.items()}
    for name, description in landed.items():
        print(f"{name} -> {description}")
