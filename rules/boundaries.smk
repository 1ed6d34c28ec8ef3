"""How well boundaries are drawn, and errors stated, when every run comes with its true label."""

import sys

from phasescout.benchmarks.boundaries.table import DIAGRAMS

if unknown := [name for name in settings.boundaries.diagrams if name not in DIAGRAMS]:
    sys.exit(f"boundaries.diagrams: there is no {unknown[0]!r}. Choose from {', '.join(DIAGRAMS)}.")

BOUNDARY_DIAGRAMS = sorted(set(settings.boundaries.diagrams or DIAGRAMS))
BOUNDARY_SEEDS = [settings.seed + replicate for replicate in range(settings.boundaries.seeds)]
BOUNDARY_TRIALS = "results/boundaries/phasescout/{diagram}.csv"
BOUNDARY_PEERS = "results/boundaries/peers/{diagram}.csv"


rule boundaries_trials:
    output:
        BOUNDARY_TRIALS,
    params:
        seeds=BOUNDARY_SEEDS,
        sizes=sorted({*settings.boundaries.sizes, settings.boundaries.budget}),
    log:
        "logs/boundaries/phasescout/{diagram}.log",
    script:
        "../scripts/boundaries/trials.py"


rule boundaries_peers:
    output:
        BOUNDARY_PEERS,
    params:
        seeds=BOUNDARY_SEEDS,
        budget=settings.boundaries.budget,
        aiphad_batch=settings.boundaries.aiphad_batch,
    log:
        "logs/boundaries/peers/{diagram}.log",
    script:
        "../scripts/boundaries/peers.py"


rule boundaries_tables:
    input:
        trials=expand(BOUNDARY_TRIALS, diagram=BOUNDARY_DIAGRAMS),
        peers=expand(BOUNDARY_PEERS, diagram=BOUNDARY_DIAGRAMS),
    output:
        areas="results/tables/boundaries_areas.csv",
        coverage="results/tables/boundaries_coverage.csv",
    params:
        budget=settings.boundaries.budget,
    log:
        "logs/boundaries/tables.log",
    script:
        "../scripts/boundaries/tables.py"
