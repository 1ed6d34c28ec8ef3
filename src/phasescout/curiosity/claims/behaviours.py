"""Claims that a search meets a kind of behaviour, and that its clusters show it."""

from collections.abc import Iterator, Sequence

import numpy as np
from pandas import DataFrame

from phasescout.base.arrays import Array
from phasescout.curiosity.behaviours import Behaviour
from phasescout.curiosity.claims.verdict import judge
from phasescout.curiosity.clusterings_file import Clustering
from phasescout.curiosity.named_behaviours import BREATHING, NAMED, STABLE
from phasescout.tables.claims import Claim, spread

PANELS = {"uniform": ("2D", "7A"), "chimera": ("3D", "7B"), "three_population": ("4C", "7C")}
HDBSCAN_CLUSTERS = {"uniform": 3, "chimera": 5, "three_population": 9}


def behaviour_claims(
    system: str, ward: Sequence[Clustering], hdbscan: Sequence[Clustering], census: DataFrame
) -> Iterator[Claim]:
    ward_panel, hdbscan_panel = PANELS[system]
    for name, kinds, by_ward, by_hdbscan in NAMED[system]:
        if by_ward:
            share = 100 * census.behaviour.isin(kinds).groupby(census.replicate).mean()
            met = (share.to_numpy() > 0) | _shows(ward, kinds) | _shows(hdbscan, kinds)
            claim = f"Fig. {ward_panel}: some run of the search is {name}"
            yield judge(claim, f"behaviour {by_ward}", met, f"{spread(share, 1, ' %')} of every tenth run")
            claim = f"Fig. {ward_panel}: a Ward cluster's representative is {name}"
            yield judge(claim, f"behaviour {by_ward}", _shows(ward, kinds))
        if by_hdbscan:
            claim = f"Fig. {hdbscan_panel}: an HDBSCAN cluster's representative is {name}"
            yield judge(claim, f"behaviour {by_hdbscan}", _shows(hdbscan, kinds))
    if system == "chimera":
        claim = "representatives include both a stable and a breathing chimera"
        for start, published, replicates in (
            ("Fig. 3D: Ward's", "behaviours 1, 6", ward),
            ("Fig. 7B: HDBSCAN's", "some distinction, less clean than Ward's", hdbscan),
        ):
            yield judge(
                f"{start} {claim}", published, _shows(replicates, STABLE) & _shows(replicates, BREATHING)
            )

    counts, published_count = (
        np.array([len(each.representatives) for each in hdbscan]),
        HDBSCAN_CLUSTERS[system],
    )
    yield judge(
        f"Fig. {hdbscan_panel}: HDBSCAN finds the published number of clusters, to within a third",
        str(published_count),
        3 * np.abs(counts - published_count) <= published_count,
        spread(counts, 1),
    )


def _shows(replicates: Sequence[Clustering], kinds: set[Behaviour]) -> Array:
    return np.array([not kinds.isdisjoint(each.behaviours) for each in replicates])
