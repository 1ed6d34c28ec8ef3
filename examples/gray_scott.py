"""Gray–Scott reaction and diffusion: patterns lie in a thin band of the feed rate F and the kill rate k.

Run `python examples/gray_scott.py [BUDGET]`. It writes gray_scott.html and gray_scott.pdf.
"""

import sys

import phasescout
from phasescout.systems.gray_scott import simulate  # (F, k, rng) -> (time, y, x)

RANGES = {"F": (0.005, 0.08), "k": (0.03, 0.07)}


if __name__ == "__main__":
    budget = int(sys.argv[1]) if len(sys.argv) > 1 else 1000
    atlas = phasescout.explore(simulate, RANGES, budget=budget, observes="field")
    print(atlas)

    atlas.save_html("gray_scott.html", title="Gray–Scott")
    atlas.plot().savefig("gray_scott.pdf")
