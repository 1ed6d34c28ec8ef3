"""phasescout on generated systems: the phases that it invents, and the planted ones that it finds."""

from collections.abc import Sequence

import pandas as pd

from phasescout.base.arrays import Progress
from phasescout.benchmarks.maps.generator import generate
from phasescout.benchmarks.maps.overlap import matches
from phasescout.benchmarks.maps.trial import predicted, search
from phasescout.benchmarks.maps.truths import true_map


def try_generated(
    kind: str, seeds: Sequence[int], budget: int, probes: int, progress: Progress
) -> pd.DataFrame:
    """A row for each system. Its seed is also that of its search."""
    rows = []
    for seed in seeds:
        system = generate(seed, kind)
        true, atlas = true_map(system, probes), search(system, seed, budget)
        matched = matches(true.phases, predicted(atlas, system, probes))
        rows.append(
            {
                "kind": kind,
                "seed": seed,
                "observes": system.observes,
                "knobs": len(true.knobs),
                "noisy": system.noisy,
                "true_phases": len(matched),
                "found_phases": len(atlas.phases),
                "overlap": matched["overlap"].mean(),
            }
        )
        progress(len(rows), len(seeds))
    return pd.DataFrame(rows)


def by_kind(systems: pd.DataFrame) -> pd.DataFrame:
    """`right_count` is the share of the systems in which as many phases were found as there are."""
    counted = systems.assign(right_count=systems["found_phases"] == systems["true_phases"])
    kinds = counted.groupby("kind", sort=False).agg(
        systems=("seed", "size"), right_count=("right_count", "mean"), overlap=("overlap", "mean")
    )
    return kinds.reset_index()
