from dataclasses import replace

import numpy as np
from pandas import DataFrame, concat

from phasescout.curiosity.census import census
from phasescout.curiosity.claims.behaviours import behaviour_claims
from phasescout.curiosity.claims.methods import method_claims
from phasescout.curiosity.claims.sampling import chimera_claims, uniform_claims
from phasescout.curiosity.claims.verdict import in_figure_order
from phasescout.curiosity.clustering import cluster_search
from phasescout.tables.claims import Claim, mostly, read_claims, spread, write_claims


def verdict(claims, words):
    (found,) = (claim for claim in claims if words in claim.claim)
    return found.reproduced


def final_metrics(**divergences):
    rows = [(method, *each) for method, values in divergences.items() for each in enumerate(values)]
    return DataFrame(rows, columns=["method", "replicate", "divergence"]).assign(runs=100, entropy=1.0)


def test_claims_come_back_from_their_file(tmp_path):
    claims = [Claim("curiosity", 'Fig. 3B: "β", A', "1,6", "0.1 ± 0.2", verdict) for verdict in (True, False)]
    write_claims(tmp_path / "claims.csv", claims)
    assert read_claims(tmp_path / "claims.csv", tmp_path / "claims.csv") == claims * 2


def test_spread_and_majority():
    assert (spread([1, 2, 3], 1), spread([2], 0, " %")) == ("2.0 ± 1.0", "2 %")
    assert mostly([True, True, False])
    assert not mostly([True, False])


def test_a_method_must_win_in_most_replicates_and_by_more_than_chance():
    metrics = final_metrics(
        vae=[0.1, 0.1, 0.2], pca=[0, 0.6, 0.6], random_vae=[0.4, 0.4, 0.7], random=[0.5] * 3
    )
    claims = list(method_claims("chimera", metrics))
    assert len(claims) == 6
    assert verdict(claims, "3F: the VAE")
    assert not verdict(claims, "3F: PCA")
    assert not verdict(claims, "3F: the untrained VAE")
    assert not verdict(claims, "8B: the VAE")


def test_without_the_baseline_nothing_is_claimed_against_it():
    assert not list(method_claims("chimera", final_metrics(vae=[0.1], scout=[0.2])))


def test_a_behaviour_can_be_met_by_the_search_and_missed_by_its_clusters(small_search):
    found = cluster_search(small_search("chimera"), "ward", 2)
    shown = [replace(found, behaviours=np.array(["synchronised", "breathing chimera"]))]
    tested = DataFrame({"replicate": 0, "behaviour": ["stable chimera", "synchronised"]})
    claims = list(behaviour_claims("chimera", shown, shown, tested))
    assert verdict(claims, "some run of the search is a stable chimera")
    assert not verdict(claims, "Ward cluster's representative is a stable chimera")
    assert verdict(claims, "Ward cluster's representative is a breathing chimera")
    assert not verdict(claims, "Ward's representatives include both")
    assert not verdict(claims, "published number of clusters")


def test_only_a_search_that_crowds_at_weak_coupling_favours_it(small_search):
    searches = [small_search("uniform", replicate=k) for k in range(2)]
    tested = concat(census(search).assign(replicate=k) for k, search in enumerate(searches))

    def claims_for(couplings):
        return list(
            uniform_claims([replace(each, parameters=couplings[:, None]) for each in searches], tested)
        )

    assert verdict(claims_for(np.geomspace(2, 0.01, 60)), "favours")
    assert not verdict(claims_for(np.linspace(2, 0, 60)), "favours")
    assert verdict(claims_for(np.linspace(2, 0, 60)), "more than the first")
    assert not verdict(claims_for(np.linspace(0, 2, 60)), "more than the first")


def test_chance_is_reckoned_from_the_ranges_searched(small_search):
    """These ranges lie wholly inside the strip, so sampling it is no feat."""
    search = small_search("chimera")
    assert not verdict(chimera_claims([search], census(search).assign(replicate=0)), "favours")


def test_a_chimera_is_at_home_only_in_the_region_of_its_own_kind(small_search):
    search = replace(small_search("chimera"), parameters=np.tile([0.2, 0.1], (60, 1)))
    for kind, at_home in (("stable chimera", True), ("breathing chimera", False), ("synchronised", False)):
        tested = DataFrame({"replicate": 0, "run": [0, 10], "behaviour": kind})
        assert verdict(chimera_claims([search], tested), "own region") == at_home


def test_rows_are_sorted_by_figure():
    starts = ["Fig. 7A: a", "Eq. 8: b", "Fig. 2F: c", "Fig. 5A: d", "Fig. 6D: e"]
    ordered = in_figure_order(Claim("curiosity", start, "", "", True) for start in starts)
    assert "".join(claim.claim[-1] for claim in ordered) == "cdbea"
