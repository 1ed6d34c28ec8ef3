"""What alignment changed: the numbers behind Fig. 6, and its claims.

`surveys[k][replicate]` is of the search after k rounds of scoring; k = 0 is the naive search.
"""

from collections.abc import Iterable, Sequence
from itertools import groupby

import numpy as np
import pandas as pd

from phasescout.base.arrays import Array
from phasescout.curiosity.alignment_settings import RULE
from phasescout.curiosity.behaviours import Behaviour, Trace, classify, non_trivial, period
from phasescout.curiosity.survey import Survey
from phasescout.curiosity.trace_table import trace_table
from phasescout.tables.claims import Claim, mostly, spread, tally

Surveys = Sequence[Sequence[Survey]]
MANY = 0.25
"""The least share that we accept as the paper's "many"."""
NEARLY_SYNCHRONISED = 0.9
"""The overall coherence that such a run stays above. It then counts as no other kind."""
SYNCHRONISED = "nearly synchronised"
REGULAR = "several populations in a pattern that repeats within the last quarter"
IRREGULAR = "several populations in a pattern that does not repeat within the last quarter"
KINDS: dict[str, str] = {
    Behaviour.BREATHING_CHIMERA: "behaviours 7, 14",
    SYNCHRONISED: "behaviours 13, 15",
    Behaviour.CHIRAL: "behaviour 11",
    REGULAR: "regular: behaviour 1",
    IRREGULAR: "chaotic: behaviours 3, 4, 5, 8, 9",
}
"""What the paper sees among its representatives."""


def by_round(surveys: Iterable[Survey]) -> Surveys:
    return [list(group) for _, group in groupby(surveys, lambda found: found.scoring_round)]


def scored_by(sources: Sequence[str]) -> str:
    kinds = [
        "computed by Appendix F's rule" if each == RULE else f"from the table {each}" for each in sources
    ]
    return f"scores {', then '.join(kinds)}"


def effect_table(surveys: Surveys) -> pd.DataFrame:
    """A row for each search and replicate. A search is credited only with the runs that it added."""
    rows = []
    for replicate, naive in enumerate(surveys[0]):
        seeds = naive.active[naive.inherited]
        rows.append(_effect("random", 0, replicate, seeds, len(seeds)))
    for rounds, searches in enumerate(surveys):
        for replicate, found in enumerate(searches):
            added = found.active[~found.inherited]
            rows.append(_effect("aligned" if rounds else "naive", rounds, replicate, added, found.simulated))
    table = pd.DataFrame(rows)
    return table.assign(
        share_of_accepted=table.several_populations / table.accepted,
        share_of_simulated=table.several_populations / table.simulated,
    )


def _effect(search: str, rounds: int, replicate: int, active: Array, simulated: int) -> dict[str, object]:
    return {
        "search": search,
        "scoring_rounds": rounds,
        "replicate": replicate,
        "simulated": simulated,
        "accepted": len(active),
        "one_population": np.count_nonzero(active == 1),
        "several_populations": np.count_nonzero(active > 1),
    }


def cluster_table(surveys: Sequence[Survey], scores: Sequence[Array], sources: Sequence[str]) -> pd.DataFrame:
    """The clusters of one replicate's searches, with the scores of all but the last."""
    frames = []
    for found, given, source in zip(surveys, [*scores, np.nan], [*sources, ""], strict=True):
        columns = {
            "clustering": found.name,
            "cluster": np.arange(len(found.sizes)) + 1,
            "runs": found.sizes,
            "representative": found.clusters.representatives,
            "non_trivial_populations": found.representative_active,
            "behaviour": [str(classify(trace)) for trace in found.traces],
            "score": given,
            "scored_by": source if source in ("", RULE) else "table",
        }
        frames.append(pd.DataFrame(columns))
    return pd.concat(frames)


def latent_table(found: Survey, scores: Array | None = None) -> pd.DataFrame:
    """Each run in the two latent dimensions that vary most."""
    labels, runs = found.clusters.labels, np.arange(len(found.latent))
    widest = np.argsort(-found.latent.var(axis=0), kind="stable")[:2]
    columns = {
        "run": runs,
        "cluster": labels + 1,
        "representative": np.isin(runs, found.clusters.representatives),
        "non_trivial_populations": found.active,
        **{f"z{k + 1}": found.latent[:, k] for k in widest},
    }
    return pd.DataFrame(columns if scores is None else {**columns, "score": scores[labels]})


def representative_table(survey: Survey) -> pd.DataFrame:
    """Each cluster's trace, described by its count of non-trivial populations and the cluster's size."""
    table = trace_table(survey.traces, "cluster")
    counts = zip(survey.sizes, survey.representative_active, strict=True)
    populations = survey.traces[0].coherence.shape[1]
    titles = {k: f"{active} of {populations} vary; {runs} runs" for k, (runs, active) in enumerate(counts, 1)}
    return table.assign(behaviour=table.cluster.map(titles))


def alignment_claims(surveys: Surveys, effect: pd.DataFrame, scored_by: str) -> list[Claim]:
    naive = effect[effect.search == "naive"].set_index("replicate")
    aligned = effect[effect.scoring_rounds == len(surveys) - 1].set_index("replicate")
    confined = (naive.one_population / (naive.one_population + naive.several_populations)).fillna(0)
    several = np.array([np.mean(found.representative_active > 1) for found in surveys[-1]])

    def gain(claim: str, published: str, share: str) -> Claim:
        higher = aligned[share] > naive[share]
        shares = f"{_percent(aligned[share])} aligned against {_percent(naive[share])} naive"
        return _claim(claim, published, f"{shares}; higher in {tally(higher)} ({scored_by})", mostly(higher))

    return [
        _claim(
            "Fig. 6: in the naive search, many non-trivial runs are confined to one population",
            f"many (taken as {MANY:.0%} or more)",
            f"{_percent(confined)} of the non-trivial runs",
            mostly(confined >= MANY),
        ),
        gain(
            "Fig. 6: alignment raises the share of runs with several non-trivial populations",
            "higher (no number given)",
            "share_of_accepted",
        ),
        gain(
            "Fig. 6: that share is still higher when rejected runs count as cost",
            "not measured in the paper",
            "share_of_simulated",
        ),
        _claim(
            "Fig. 6D: many representatives have non-trivial dynamics in several populations",
            f"many (taken as {MANY:.0%} or more)",
            f"{_percent(several)} of the representatives",
            mostly(several >= MANY),
        ),
        *_kind_claims(surveys[-1]),
    ]


def _kind_claims(final: Sequence[Survey]) -> list[Claim]:
    claims = []
    for kind, published in KINDS.items():
        counts = np.array([sum(kind in _kinds(trace) for trace in found.traces) for found in final])
        measured = f"{spread(counts, 1)} representatives; some in {tally(counts)}"
        claims.append(
            _claim(f"Fig. 6D: among the representatives: {kind}", published, measured, mostly(counts))
        )
    return claims


def _kinds(trace: Trace) -> set[str]:
    if trace.overall.min() > NEARLY_SYNCHRONISED:
        return {SYNCHRONISED}
    kinds = {str(classify(trace))}
    if non_trivial(trace).sum() > 1:
        kinds.add(IRREGULAR if period(trace.times, trace.overall) is None else REGULAR)
    return kinds


def _percent(shares: Array | pd.Series) -> str:
    return spread(100 * np.asarray(shares), 1, " %")


def _claim(claim: str, published: str, measured: str, reproduced: bool) -> Claim:
    return Claim("curiosity", claim, published, measured, reproduced)
