"""Figs 1 to 4, 7 and 8 of the curiosity paper. Each job also writes the numbers behind its panels."""

def clustered_search(system):
    return {
        "libraries": libraries("vae", system),
        "reducers": libraries("vae", system, "reducer.h5"),
        "ward": f"results/clusters/{system}/ward.h5",
        "metrics": f"results/tables/metrics_{system}.csv",
    }


def figure_files(number, *tables):
    figure = report(
        f"figures/fig{number}.pdf",
        caption=f"../report/fig{number}.rst",
        category="Curiosity search",
        labels={"figure": f"Fig. {number}"},
    )
    return {"figure": figure, **{f"fig{number}{name}": f"results/tables/fig{number}{name}.csv" for name in tables}}


def figure_note(systems, without):
    """The stamp for those settings that the figure depends on."""
    own = [(system, key) for system in systems for key in settings.systems[system].pick()]
    shared = [key for key in ("seed", "replicates", "methods", "vae") if key not in without]
    return settings.note(*shared, *(f"systems.{system}.{key}" for system, key in own if key not in without))


rule fig1:
    """The loop, drawn from the search of Fig. 3."""
    input:
        libraries=libraries("vae", "chimera"),
        ward="results/clusters/chimera/ward.h5",
    output:
        **figure_files(1, "_runs", "_traces", "_images", "_step"),
    params:
        note=figure_note(["chimera"], without=["methods", "hdbscan_min_size"]),
    log:
        "logs/fig1.log",
    script:
        "../scripts/fig1.py"


rule fig2:
    """The uniform model."""
    input:
        **clustered_search("uniform"),
    output:
        **figure_files(2, "b", "c", "d", "e", "f"),
    params:
        note=figure_note(["uniform"], without=["hdbscan_min_size"]),
    log:
        "logs/fig2.log",
    script:
        "../scripts/fig2.py"


rule fig3:
    """The chimera model."""
    input:
        **clustered_search("chimera"),
    output:
        **figure_files(3, "b", "c", "d", "e", "f"),
    params:
        note=figure_note(["chimera"], without=["hdbscan_min_size"]),
    log:
        "logs/fig3.log",
    script:
        "../scripts/fig3.py"


rule fig4:
    """The three-population model."""
    input:
        **clustered_search("three_population"),
    output:
        **figure_files(4, "b", "c", "d", "d_final"),
    params:
        note=figure_note(["three_population"], without=["hdbscan_min_size"]),
    log:
        "logs/fig4.log",
    script:
        "../scripts/fig4.py"


rule fig7:
    """The searches of Figs 2 to 4, clustered by HDBSCAN."""
    input:
        ward=expand("results/clusters/{system}/ward.h5", system=ANALYSED),
        hdbscan=expand("results/clusters/{system}/hdbscan.h5", system=ANALYSED),
        **{system: libraries("vae", system) for system in ANALYSED},
    output:
        **figure_files(7, "a_runs", "a_histogram", "a_traces", "b_runs", "b_traces", "c_runs", "c_traces"),
    params:
        min_sizes={system: settings.systems[system].hdbscan_min_size for system in ANALYSED},
        note=figure_note(ANALYSED, without=["methods"]),
    log:
        "logs/fig7.log",
    script:
        "../scripts/fig7.py"


rule fig8:
    """The entropy of each method's runs."""
    input:
        metrics=expand("results/tables/metrics_{system}.csv", system=ANALYSED),
    output:
        **figure_files(8, "a", "b", "c"),
    params:
        note=figure_note(ANALYSED, without=["clusters", "hdbscan_min_size"]),
    log:
        "logs/fig8.log",
    script:
        "../scripts/fig8.py"
