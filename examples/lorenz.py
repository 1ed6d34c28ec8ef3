"""Lorenz's convection model: rest, chaos, and narrow periodic windows inside the chaos.

Run `python examples/lorenz.py [BUDGET]`. It writes lorenz.html and lorenz.pdf.
"""

import sys

import phasescout
from phasescout.systems.lorenz import simulate  # (rho) -> (time, [x, y, z])

RANGES = {"rho": (0.0, 200.0)}
# The search is not told of these. The narrow window reaches from 99.524 to 100.795.
LANDMARKS = {
    "rest": {"rho": 10.0},
    "chaos": {"rho": 28.0},
    "a narrow window": {"rho": 100.4},
    "a wide window": {"rho": 160.0},
}

if __name__ == "__main__":
    budget = int(sys.argv[1]) if len(sys.argv) > 1 else 1000
    atlas = phasescout.explore(simulate, RANGES, budget=budget)
    print(atlas)
    for name, parameters in LANDMARKS.items():
        print(f"{name} at {parameters}: phase {atlas.predict(parameters)}")
    atlas.save_html("lorenz.html", title="Lorenz")
    atlas.plot().savefig("lorenz.pdf")
