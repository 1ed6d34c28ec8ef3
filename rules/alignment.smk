"""Fig. 6: rounds of scoring. Each surveys the search before it, takes scores, and searches on."""

from phasescout.curiosity.alignment_settings import RULE

ALIGNMENT = "results/alignment/round{scoring}/{replicate}"
SCORE_SOURCES = settings.alignment.scores
SCORING_ROUNDS = len(SCORE_SOURCES)


wildcard_constraints:
    scoring=r"[1-9]\d*",


def alignment_file(name, scoring, replicate):
    return f"{ALIGNMENT}/{name}.h5".format(scoring=scoring, replicate=replicate)


def search_before(wildcards):
    if wildcards.scoring == "1":
        return f"results/search/ten_population/vae/{wildcards.replicate}/library.h5"
    return alignment_file("library", int(wildcards.scoring) - 1, wildcards.replicate)


def scoring_inputs(wildcards):
    """A person scores replicate 0. Scores are a function of a run's image, so they steer every replicate."""
    number = int(wildcards.scoring)
    if number > SCORING_ROUNDS:
        sys.exit(f"alignment.scores has no entry for round {number}. Add a table, or {RULE!r}, to that list.")
    source = SCORE_SOURCES[number - 1]
    if source != RULE and not Path(source).is_file():
        sys.exit(
            f"alignment.scores names {source}, which is not a file. Correct the path, or build "
            f"figures/score_sheet/round{number}.pdf to get a table to fill in."
        )
    return {
        "survey": alignment_file("survey", number, wildcards.replicate if source == RULE else 0),
        "table": [] if source == RULE else source,
        "earlier": alignment_file("steering", number - 1, wildcards.replicate) if number > 1 else [],
    }


rule survey:
    """Freeze a search's latent space, cluster it, and count each run's non-trivial populations."""
    input:
        library=search_before,
    output:
        f"{ALIGNMENT}/survey.h5",
    params:
        clusters=settings.systems["ten_population"].clusters,
    log:
        "logs/survey/{scoring}/{replicate}.log",
    script:
        "../scripts/survey.py"


rule score_sheet:
    """Draw the representatives to be scored, and leave a blank table for them in scores/."""
    input:
        survey=alignment_file("survey", "{scoring}", 0),
    output:
        report(
            "figures/score_sheet/round{scoring}.pdf",
            caption="../report/score_sheet.rst",
            category="Curiosity search",
        ),
    params:
        earlier=lambda wildcards: list(SCORE_SOURCES[: int(wildcards.scoring) - 1]),
        note=settings.note("seed", "vae", "systems.ten_population"),
    log:
        "logs/score_sheet/{scoring}.log",
    script:
        "../scripts/score_sheet.py"


rule acceptance:
    """Check a person's scores, or compute them by the rule."""
    input:
        unpack(scoring_inputs),
    output:
        f"{ALIGNMENT}/steering.h5",
    log:
        "logs/acceptance/{scoring}/{replicate}.log",
    script:
        "../scripts/acceptance.py"


rule aligned_search:
    """All rounds of one steered search, with a checkpoint after each."""
    input:
        library=search_before,
        steering=f"{ALIGNMENT}/steering.h5",
    output:
        f"{ALIGNMENT}/library.h5",
    params:
        **settings.alignment.pick("accepted_runs", "min_acceptance"),
    log:
        "logs/aligned_search/{scoring}/{replicate}.log",
    script:
        "../scripts/aligned_search.py"


rule fig6:
    input:
        surveys=[
            alignment_file("survey", scoring, replicate)
            for scoring in range(1, SCORING_ROUNDS + 2)
            for replicate in range(settings.alignment.replicates)
        ],
        steering=alignment_file("steering", SCORING_ROUNDS, 0),
        # Not drawn from: whoever has the figure should also have the sheets with which to steer it.
        sheets=expand("figures/score_sheet/round{scoring}.pdf", scoring=range(1, SCORING_ROUNDS + 2)),
    output:
        figure=report("figures/fig6.pdf", caption="../report/fig6.rst", category="Curiosity search"),
        aligned="results/tables/fig6c_aligned.csv",
        frozen="results/tables/fig6c_frozen.csv",
        clusters="results/tables/fig6c_clusters.csv",
        traces="results/tables/fig6d_traces.csv",
        effect="results/tables/fig6e_effect.csv",
        claims="results/tables/claims_fig6.csv",
    params:
        sources=list(SCORE_SOURCES),
        note=settings.note("seed", "vae", "systems.ten_population", "alignment.accepted_runs", "alignment.replicates"),
    log:
        "logs/fig6.log",
    script:
        "../scripts/fig6.py"
