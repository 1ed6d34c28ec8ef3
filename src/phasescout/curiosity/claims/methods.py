"""Claims that one search method beats another. A replicate's methods share their seed library."""

from collections.abc import Iterator

from pandas import DataFrame

from phasescout.curiosity.claims.verdict import judge_gain
from phasescout.tables.claims import Claim, spread

NAMES = {
    "vae": "the VAE",
    "random_vae": "the untrained VAE",
    "pca": "PCA",
    "random_projection": "random projection",
    "random": "random sampling",
}
AGAINST_RANDOM = [(reducer, "random") for reducer in NAMES if reducer != "random"]
METRICS = {
    "divergence": ("is nearer to ideal sampling than", "lower KL divergence", 3),
    "diversity": ("occupies more cubes than", "higher diversity", 0),
    "entropy": ("samples more evenly than", "higher entropy", 2),
}
"""How each metric's claim reads, what the paper reports, and the digits worth giving."""
CONTESTS = {
    "uniform": [
        ("2F", "divergence", [*AGAINST_RANDOM, ("random_projection", "vae"), ("random_projection", "pca")]),
        ("8A", "entropy", AGAINST_RANDOM),
    ],
    "chimera": [("3F", "divergence", AGAINST_RANDOM), ("8B", "entropy", AGAINST_RANDOM)],
    "three_population": [("4D", "diversity", AGAINST_RANDOM), ("8C", "entropy", AGAINST_RANDOM)],
}


def method_claims(system: str, metrics: DataFrame) -> Iterator[Claim]:
    """A claim about a method that was not run gets no row."""
    final = metrics[metrics.runs == metrics.runs.max()]
    for panel, metric, pairs in CONTESTS[system]:
        beats, published, digits = METRICS[metric]
        values = final.pivot(index="replicate", columns="method", values=metric)
        for winner, loser in pairs:
            if winner in values and loser in values:
                ours, theirs = values[winner], values[loser]
                yield judge_gain(
                    f"Fig. {panel}: {NAMES[winner]} {beats} {NAMES[loser]}",
                    published,
                    theirs - ours if metric == "divergence" else ours - theirs,
                    f"{spread(ours, digits)} against {spread(theirs, digits)}",
                )
