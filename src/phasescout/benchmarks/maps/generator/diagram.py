"""A planted phase diagram. A point's phase is the set of borders that it lies beyond."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from scipy import ndimage

from phasescout.base.arrays import Array
from phasescout.benchmarks.maps.generator import surfaces

MOST_BORDERS = 3
MOST_PHASES = 5
LEAST_SHARE = 0.05
"""Of the space, for each phase: 30 of 600 even runs."""
WHOLE = 0.98
"""The share of a phase in one piece. The grid breaks crumbs off the tip of a wedge."""
ISLANDS = 0.3
TRIES = 60


@dataclass(frozen=True)
class Border:
    depth: surfaces.Function
    within: int | None
    """An earlier border beyond which alone this one exists, so that it ends there in a junction."""


@dataclass(frozen=True)
class Diagram:
    borders: tuple[Border, ...] = ()

    def beyond(self, points: Array) -> list[Array]:
        sides: list[Array] = []
        for border in self.borders:
            exists = True if border.within is None else sides[border.within]
            sides.append((border.depth(points) > 0) & exists)
        return sides

    def phase(self, points: Array) -> Array:
        """Bit k is set beyond border k."""
        bits = (side * 2**k for k, side in enumerate(self.beyond(points)))
        return sum(bits, np.zeros(points.shape[:-1], int))


def well_formed(phases: Array) -> bool:
    """No sliver, and no phase in two pieces, which could as well be called two phases."""
    for phase in np.unique(phases):
        pieces, _ = ndimage.label(phases == phase, np.ones((3,) * phases.ndim))
        sizes = np.bincount(pieces.ravel())[1:]
        if sizes.sum() < LEAST_SHARE * phases.size or sizes.max() < WHOLE * sizes.sum():
            return False
    return True


def plant(rng: Generator, grid: Array, nested: bool) -> Diagram:
    """Add borders until there are two to five phases. If `nested`, all lie beyond the first."""
    wanted = rng.integers(2, MOST_PHASES + 1)
    diagram, found, tries = Diagram(), 1, 0
    while found < 2 or (found < wanted and len(diagram.borders) < MOST_BORDERS and tries < TRIES):
        tries += 1
        earlier = len(diagram.borders)
        within = None
        if earlier and nested:
            within = 0
        elif earlier and rng.random() < 0.5:
            within = int(rng.integers(earlier))
        depth = surfaces.border(rng, grid.shape[-1], island=rng.random() < ISLANDS)
        trial = Diagram((*diagram.borders, Border(depth, within)))
        phases = trial.phase(grid)
        count = len(np.unique(phases))
        if found < count <= wanted and well_formed(phases):
            diagram, found = trial, count
    return diagram
