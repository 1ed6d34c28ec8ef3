"""How well scout and its peers find the known phases of known systems.

The rules and their folders are named after the config's key, `yardstick`, by which users' profiles know them.
"""

from phasescout.workflow.settings.search_benchmark import PEERS, SET_ASIDE, SIMULATED_LIVE

search_benchmark = settings.yardstick
SEARCH_GROUPS = {"peers": ["limit", *PEERS], "scout": ["scout"]}
PHASE_TABLE = "results/yardstick/tables/{system}.h5"
TABULATED = [system for system in search_benchmark.systems if system not in SIMULATED_LIVE]
TUNED_ON = [system for system in TABULATED if system not in SET_ASIDE]


rule yardstick_table:
    """A system's true phase in every cell of a grid, and a slow system's observations."""
    output:
        PHASE_TABLE,
    params:
        fineness=search_benchmark.fineness,
    wildcard_constraints:
        system="[a-z_]+",
    log:
        "logs/yardstick/table/{system}.log",
    script:
        "../scripts/search_benchmark/lookup.py"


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
        searches=lambda wildcards: {name: search_benchmark.options(name) for name in SEARCH_GROUPS[wildcards.group]},
        seeds=[settings.seed + replicate for replicate in range(search_benchmark.seeds)],
        budgets=search_benchmark.budgets,
        behaviour_budget=lambda wildcards: getattr(search_benchmark.behaviour_budgets, wildcards.system, 0),
    wildcard_constraints:
        group="|".join(SEARCH_GROUPS),
    log:
        "logs/yardstick/trials/{system}/{group}.log",
    script:
        "../scripts/search_benchmark/trials.py"


rule yardstick_measures:
    input:
        trials=expand("results/yardstick/trials/{system}/{group}.h5", system=search_benchmark.systems, group=SEARCH_GROUPS),
    output:
        each_seed="results/tables/search_scores.csv",
        averages="results/tables/search_summary.csv",
        curves="results/tables/search_curves.csv",
        best_peers="results/tables/search_contest.csv",
        ratios="results/tables/search_ratios.csv",
    log:
        "logs/yardstick/measures.log",
    script:
        "../scripts/search_benchmark/measures.py"


rule yardstick_figure:
    input:
        averages="results/tables/search_summary.csv",
        curves="results/tables/search_curves.csv",
    output:
        report("figures/benchmarks/search.pdf", caption="../report/search_benchmark.rst", category="Benchmarks"),
    params:
        note=settings.note("yardstick", "seed"),
    log:
        "logs/yardstick/figure.log",
    script:
        "../scripts/search_benchmark/figure.py"


rule yardstick_tuning:
    """Try each peer's settings. The best ones are the config's defaults; the benchmark does not wait for this."""
    input:
        tables=expand(PHASE_TABLE, system=TUNED_ON),
    output:
        "results/tables/search_tuning.csv",
    params:
        systems=TUNED_ON,
        budget=search_benchmark.budgets[-1],
    log:
        "logs/yardstick/tuning.log",
    script:
        "../scripts/search_benchmark/tuning.py"
