"""Borders that no threshold draws: a jump on a slope that spans more than the jump.

Neighbouring runs are joined into patches, weakest seam first, as in the segmentation of pictures. A link is
strong if a feature changes along it far more than it does along the other links of its two runs.
"""

import heapq
from collections.abc import Iterator

import numpy as np

from phasescout.base.arrays import Array
from phasescout.phases.kernels.steps import FEWEST_RUNS
from phasescout.phases.splits import Runs
from phasescout.phases.views import LEAST_JUMP

LINKS = 7
STRONG = 4.0
"""A link is strong if its change is this many times the usual one. Noise gives 1."""
SEAM = 2.2
"""Patches stay apart if the links between them average this, in the geometric mean."""
FEATURES = 2
PATCHES = 2
"""This many of the features with the most strong links are tried, and this many patches of each."""


def link_strengths(runs: Runs) -> tuple[Array, Array]:
    """(links, 2) runs, and (links, features) strengths."""
    near = runs.layout.order[:, 1 : LINKS + 1]
    lengths = np.take_along_axis(runs.layout.distances, near, axis=1)[..., None]
    # A short link still carries the noise, so it counts as at least a third of a usual one.
    lengths = np.maximum(lengths, np.median(lengths, axis=1, keepdims=True) / 3) + 1e-9
    changes = np.abs(runs.values[near] - runs.values[:, None]).astype(np.float32)
    slopes = np.sort(changes / lengths, axis=1)[:, near.shape[1] // 2]
    usual = np.minimum(slopes[near], slopes[:, None]) * lengths + runs.noise[near] + runs.noise[:, None]
    strengths = changes / (usual + LEAST_JUMP / 2 / STRONG)
    links = np.column_stack([np.repeat(np.arange(len(near)), near.shape[1]), near.ravel()])
    return links, strengths.reshape(len(links), -1)


def join(links: Array, strengths: Array, count: int) -> Array:
    """A patch for each run, by average linkage."""
    seams: list[dict[int, list[float]]] = [{} for _ in range(count)]
    for (one, other), strength in zip(
        links.tolist(), np.log(strengths.clip(1, 3 * STRONG)).tolist(), strict=True
    ):
        seams[one][other] = seams[other][one] = [strength, 1]
    heap = [
        (seam[0], one, other) for one in range(count) for other, seam in seams[one].items() if one < other
    ]
    heapq.heapify(heap)
    patches = np.arange(count)
    while heap and heap[0][0] < np.log(SEAM):
        mean, one, other = heapq.heappop(heap)
        if (seam := seams[one].get(other)) is None or seam[0] / seam[1] != mean:
            continue
        one, other = (one, other) if len(seams[one]) >= len(seams[other]) else (other, one)
        patches[patches == other] = one
        del seams[one][other], seams[other][one]
        for third, (total, links_across) in seams[other].items():
            del seams[third][other]
            seam = seams[third][one] = seams[one].setdefault(third, [0.0, 0])
            seam[:] = seam[0] + total, seam[1] + links_across
            heapq.heappush(heap, (seam[0] / seam[1], one, third))
        seams[other] = {}
    return patches


def patch_sides(runs: Runs) -> Iterator[tuple[Array, Array]]:
    """The weights of single features, each with a patch that it may set apart from the other runs."""
    links, strengths = link_strengths(runs)
    # Where strong links are everywhere, the feature is only erratic.
    strong = (strengths > STRONG).sum(axis=0) * ((strengths > STRONG).mean(axis=0) < 0.25) * runs.trust
    for feature in np.argsort(-strong, kind="stable")[:FEATURES]:
        if strong[feature] >= FEWEST_RUNS:
            patches = join(links, strengths[:, feature], len(runs.rows))
            sizes = np.bincount(patches)
            large = sizes[patches] >= FEWEST_RUNS
            if len(np.unique(patches[large])) > 1:
                patches = patches[large][runs.layout.distances[:, large].argmin(axis=1)]
                for patch in np.argsort(-sizes, kind="stable")[1 : PATCHES + 1]:
                    if sizes[patch] >= FEWEST_RUNS:
                        yield np.eye(len(strong))[[feature]], patches == patch
