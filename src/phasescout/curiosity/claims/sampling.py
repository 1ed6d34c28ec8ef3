"""Claims about where and when the VAE's searches sample, and about the uniform model itself."""

from collections.abc import Iterator, Sequence

import numpy as np
from pandas import DataFrame, Series

from phasescout.base.arrays import Array, Arrays
from phasescout.curiosity.behaviours import Behaviour
from phasescout.curiosity.claims.verdict import judge, judge_gain
from phasescout.curiosity.comparison import by_name
from phasescout.curiosity.library_file import Search
from phasescout.curiosity.metrics.ideal_sampling import INCOHERENT_BELOW, KNOWN_PHASES, SYNCHRONISED_ABOVE
from phasescout.curiosity.metrics.latent_shape import principal_axis
from phasescout.curiosity.named_behaviours import BREATHING, STABLE
from phasescout.curiosity.panel_tables import in_chimera_regions, quarters
from phasescout.tables.claims import Claim, spread

STRIP_BETA = 0.25


def uniform_claims(searches: Sequence[Search], census: DataFrame) -> Iterator[Claim]:
    couplings = [search.parameters[:, 0] for search in searches]
    weak = [coupling < SYNCHRONISED_ABOVE for coupling in couplings]
    by_chance = _share_of_range(searches[0], "K", -np.inf, SYNCHRONISED_ABOVE)
    yield _favours(f"Fig. 2B: the search favours K < {SYNCHRONISED_ABOVE}", weak, by_chance)
    yield from _increases("Fig. 2E", f"K < {SYNCHRONISED_ABOVE}", weak)

    thinness, order = np.array([_thinness_and_order(search) for search in searches]).T
    claim = "Fig. 2C: one principal component holds over 0.9 of the final latent variance"
    yield judge(claim, "a thin 1-D manifold", thinness > 0.9, spread(thinness, 3))
    claim = "Fig. 2C: that component orders the runs as K does, with a rank correlation over 0.9"
    yield judge(claim, "the same ordering", order > 0.9, spread(order, 3))

    for regime, published, lies_below in (
        ("coherence 0.3", INCOHERENT_BELOW, census.behaviour == Behaviour.INCOHERENT),
        ("coherence 0.95", SYNCHRONISED_ABOVE, census.behaviour != Behaviour.SYNCHRONISED),
    ):
        tested = census.assign(below=lies_below)
        each = (tested[tested.replicate == k] for k in range(len(searches)))
        edges = np.array(
            [_best_cut(K[runs.run], runs.below.to_numpy()) for K, runs in zip(couplings, each, strict=True)]
        )
        claim = f"Fig. 2F (Appendix E.1): the runs pass {regime} at the published K, to within a fifth"
        yield judge(claim, str(published), np.abs(edges - published) <= published / 5, spread(edges, 3))


def chimera_claims(searches: Sequence[Search], census: DataFrame) -> Iterator[Claim]:
    runs = [by_name(search) for search in searches]
    in_strip = [(each["A"] > 0) & (each["beta"] < STRIP_BETA) for each in runs]
    by_chance = _share_of_range(searches[0], "A", 0, np.inf) * _share_of_range(
        searches[0], "beta", 0, STRIP_BETA
    )
    yield _favours(f"Fig. 3B: the search favours the strip A > 0, β < {STRIP_BETA}", in_strip, by_chance)
    yield from _increases(
        "Fig. 3E", "the two regions of chimeras", [in_chimera_regions(each) for each in searches]
    )

    at_home = np.array([_in_own_region(each, census[census.replicate == k]) for k, each in enumerate(runs)])
    claim = "Fig. 3B: most stable and breathing chimeras lie in their own region for infinite N"
    yield judge(claim, "the regions of Abrams et al.", at_home > 50, spread(at_home, 0, " %"))


def _in_own_region(parameters: Arrays, tested: DataFrame) -> float:
    """As a percentage of the chimeras among the runs tested."""
    known = KNOWN_PHASES["chimera"]
    regions = np.array(known.names)[known.locate(parameters)[tested.run]]
    chimeras = tested.behaviour.isin(STABLE | BREATHING).sum()
    return 100 * (tested.behaviour == np.char.add(regions, " chimera")).sum() / max(chimeras, 1)


def _favours(claim: str, inside: Sequence[Array], by_chance: float) -> Claim:
    share = 100 * np.mean(inside, axis=1)
    measured = f"{spread(share, 0, ' %')} of the runs, against {100 * by_chance:.0f} % of the space"
    return judge(f"{claim} more than 1.5-fold", "concentrated there", share > 150 * by_chance, measured)


def _increases(panel: str, region: str, inside: Sequence[Array]) -> Iterator[Claim]:
    """The first quarter holds the random seed library, so only the second shows whether retraining helps."""
    quarter = quarters(len(inside[0]))
    share = {k: 100 * np.mean(inside, axis=1, where=quarter == k) for k in (1, 2, 4)}
    for earlier, name in ((1, "first"), (2, "second")):
        yield judge_gain(
            f"{panel}: the last quarter of the search samples {region} more than the {name}",
            "increases as the search goes on",
            share[4] - share[earlier],
            f"{spread(share[4], 0, ' %')} against {spread(share[earlier], 0, ' %')}",
        )


def _share_of_range(search: Search, name: str, above: float, below: float) -> float:
    low, high = search.settings["experiment"]["ranges"][name]
    return float(np.ptp(np.clip([above, below], low, high)) / (high - low))


def _thinness_and_order(search: Search) -> tuple[float, float]:
    assert search.latent is not None
    direction, thinness = principal_axis(search.latent)
    if thinness == 0:
        return 0, 0
    along, coupling = Series(search.latent @ direction), Series(search.parameters[:, 0])
    return thinness, abs(along.rank().corr(coupling.rank()))


def _best_cut(values: Array, belongs_below: Array) -> float:
    """The threshold that leaves the fewest runs on its wrong side."""
    order = np.argsort(values)
    wrong = np.cumsum(np.where(belongs_below[order], -1, 1))
    cut = wrong.argmin()
    return float(values[order][cut : cut + 2].mean())
