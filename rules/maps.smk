"""How well the atlas and its peers map systems whose phase diagrams are known."""

import sys

from phasescout.benchmarks.maps.table import DEVELOPMENT, SET_ASIDE as MAPS_SET_ASIDE

if unknown := [name for name in settings.maps.systems if name not in DEVELOPMENT]:
    sys.exit(f"maps.systems: {unknown[0]!r} is no development system. Choose from {', '.join(DEVELOPMENT)}.")

# The systems set aside have targets of their own, on which no other target depends.
MAPPED = {"maps": settings.maps.systems or list(DEVELOPMENT), "maps_set_aside": list(MAPS_SET_ASIDE)}
TRUE_MAP = "results/maps/true/{system}.h5"
FOUND_MAPS = "results/maps/found/{system}.h5"
GENERATED_MAPS = "results/maps/generated/{kind}.csv"


def mapped(pattern):
    return lambda wildcards: expand(pattern, system=MAPPED[wildcards.suite])


rule maps_truth:
    """A system's true phase at every probe."""
    output:
        TRUE_MAP,
    params:
        probes=settings.maps.probes,
    log:
        "logs/maps/true/{system}.log",
    script:
        "../scripts/maps/truth.py"


rule maps_trials:
    """Every seed's search of a system, and every method's map of it."""
    input:
        truth=TRUE_MAP,
    output:
        FOUND_MAPS,
    params:
        seeds=[settings.seed + replicate for replicate in range(settings.maps.seeds)],
        samplings=["directed", "even"] if settings.maps.even else ["directed"],
        budget=settings.maps.budget,
        vae_epochs=settings.maps.vae_epochs,
    log:
        "logs/maps/found/{system}.log",
    script:
        "../scripts/maps/trials.py"


rule maps_tables:
    input:
        truths=mapped(TRUE_MAP),
        found=mapped(FOUND_MAPS),
    output:
        **{name: f"results/tables/{{suite}}_{name}.csv" for name in ("phases", "trials", "systems", "methods")},
    params:
        systems=mapped("{system}"),
    wildcard_constraints:
        suite="|".join(MAPPED),
    log:
        "logs/maps/{suite}_tables.log",
    script:
        "../scripts/maps/tables.py"


rule maps_figure:
    input:
        truths=mapped(TRUE_MAP),
        found=mapped(FOUND_MAPS),
        averages="results/tables/{suite}_systems.csv",
    output:
        report("figures/benchmarks/{suite}.pdf", caption="../report/maps.rst", category="Benchmarks"),
    params:
        systems=mapped("{system}"),
        note=settings.note("maps", "seed"),
    wildcard_constraints:
        suite="|".join(MAPPED),
    log:
        "logs/maps/{suite}_figure.log",
    script:
        "../scripts/maps/figure.py"


rule maps_generated_trials:
    """One search of each generated system of a kind."""
    output:
        GENERATED_MAPS,
    params:
        seeds=lambda wildcards: [settings.seed + n for n in range(getattr(settings.maps.generated, wildcards.kind))],
        budget=settings.maps.budget,
        probes=settings.maps.probes,
    wildcard_constraints:
        kind="|".join(settings.maps.generated.pick()),
    log:
        "logs/maps/generated/{kind}.log",
    script:
        "../scripts/maps/generated_trials.py"


rule maps_generated:
    input:
        kinds=expand(GENERATED_MAPS, kind=list(settings.maps.generated.pick())),
    output:
        systems="results/tables/maps_generated.csv",
        kinds="results/tables/maps_generated_kinds.csv",
    log:
        "logs/maps/generated.log",
    script:
        "../scripts/maps/generated.py"
