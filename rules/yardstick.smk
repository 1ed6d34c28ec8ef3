"""How well scout and its peers find the known phases of known systems."""

from phasescout.workflow.settings.search_benchmark import PEERS, SET_ASIDE, SIMULATED_LIVE

yardstick = settings.yardstick
YARDSTICK_GROUPS = {"peers": ["limit", *PEERS], "scout": ["scout"]}
YARDSTICK_TABLES = ("scores", "summary", "curves", "contest", "targets")
PHASE_TABLE = "results/yardstick/tables/{system}.h5"
TABULATED = [system for system in yardstick.systems if system not in SIMULATED_LIVE]
TUNED_ON = [system for system in TABULATED if system not in SET_ASIDE]


rule yardstick_table:
    """A system's true phase in every cell of a grid, and a slow system's observations."""
    output:
        PHASE_TABLE,
    params:
        fineness=yardstick.fineness,
    wildcard_constraints:
        system="[a-z_]+",
    log:
        "logs/yardstick/table/{system}.log",
    script:
        "../scripts/yardstick/table.py"


rule yardstick_tables:
    input:
        expand(PHASE_TABLE, system=TABULATED),


rule yardstick_trials:
    """Every seed of a group of searches. The peers share a job, and with it their imports and features."""
    input:
        table=lambda wildcards: [] if wildcards.system in SIMULATED_LIVE else PHASE_TABLE,
    output:
        "results/yardstick/trials/{system}/{group}.h5",
    params:
        searches=lambda wildcards: {name: yardstick.options(name) for name in YARDSTICK_GROUPS[wildcards.group]},
        seeds=[settings.seed + replicate for replicate in range(yardstick.seeds)],
        budgets=yardstick.budgets,
        behaviour_budget=lambda wildcards: getattr(yardstick.behaviour_budgets, wildcards.system, 0),
    wildcard_constraints:
        group="|".join(YARDSTICK_GROUPS),
    log:
        "logs/yardstick/trials/{system}/{group}.log",
    script:
        "../scripts/yardstick/trials.py"


rule yardstick_scores:
    input:
        trials=expand("results/yardstick/trials/{system}/{group}.h5", system=yardstick.systems, group=YARDSTICK_GROUPS),
    output:
        **{name: f"results/tables/search_{name}.csv" for name in YARDSTICK_TABLES},
    log:
        "logs/yardstick/scores.log",
    script:
        "../scripts/yardstick/scores.py"


rule yardstick_figure:
    input:
        summary="results/tables/search_summary.csv",
        curves="results/tables/search_curves.csv",
    output:
        report("figures/benchmarks/search.pdf", caption="../report/search_benchmark.rst", category="Benchmarks"),
    params:
        note=settings.note("yardstick", "seed"),
    log:
        "logs/yardstick/figure.log",
    script:
        "../scripts/yardstick/figure.py"


rule yardstick_tuning:
    """Try each peer's settings. The best ones are the config's defaults; the benchmark does not wait for this."""
    input:
        tables=expand(PHASE_TABLE, system=TUNED_ON),
    output:
        "results/tables/search_tuning.csv",
    params:
        systems=TUNED_ON,
        budget=yardstick.budgets[-1],
    log:
        "logs/yardstick/tuning.log",
    script:
        "../scripts/yardstick/tuning.py"
