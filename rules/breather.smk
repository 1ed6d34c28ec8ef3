"""Fig. 5: the chiral breather."""

# Three replicates hold hundreds of breathers, and each further one would replay 4000 runs.
BREATHER_REPLICATES = range(min(settings.replicates, 3))


rule find_breathers:
    """Replay a three-population search, and keep the runs that pass the test for a chiral breather."""
    input:
        library="results/search/three_population/vae/{replicate}/library.h5",
    output:
        "results/breather/{replicate}.h5",
    log:
        "logs/find_breathers/{replicate}.log",
    script:
        "../scripts/find_breathers.py"


rule fig5:
    input:
        findings=expand("results/breather/{replicate}.h5", replicate=BREATHER_REPLICATES),
    output:
        figure=report("figures/fig5.pdf", caption="../report/fig5.rst", category="Curiosity search"),
        breathers="results/tables/fig5a_breathers.csv",
        shown="results/tables/fig5a_trace.csv",
        grid="results/tables/fig5c_grid.csv",
        examples="results/tables/fig5c_traces.csv",
        claims="results/tables/claims_fig5.csv",
    params:
        seed=settings.seed,
        note=settings.note("seed", "vae", "systems.three_population"),
    log:
        "logs/fig5.log",
    script:
        "../scripts/fig5.py"
