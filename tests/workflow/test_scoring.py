"""A person steers Fig. 6 by filling in the tables that the workflow leaves in scores/."""

import pandas as pd
import pytest
from project import datasets

pytestmark = pytest.mark.xdist_group("quick workflow")  # so that one worker alone builds it

FIG6 = "figures/fig6.pdf"


def scored_with(*entries):
    return [f"alignment={{scores: [{', '.join(entries)}]}}"]


def fill_in(project, scoring_round, but=()):
    """Score the offered table where it lies: 0 for the largest cluster, 1 for the others."""
    (path,) = set((project / "scores").glob(f"round{scoring_round}-*.csv")) - set(but)
    table = pd.read_csv(path)
    table.assign(score=(table.cluster > 1).astype(int)).to_csv(path, index=False)
    return f"scores/{path.name}"


def test_two_rounds_of_scoring_rerun_only_what_follows_them(project):
    first = fill_in(project, 1)
    planned = project.plan(FIG6, config=scored_with(first))
    assert "results/alignment/round1/0/library.h5" in planned
    before = (
        "results/seed",
        "results/search",
        "results/alignment/round1/0/survey",
        "figures/score_sheet/round1",
    )
    assert not any(path.startswith(before) for path in planned)

    for_the_rule = list((project / "scores").glob("round2-*.csv"))
    project.build("figures/score_sheet/round2.pdf", config=scored_with(first))
    second = fill_in(project, 2, but=for_the_rule)
    assert not any("round1" in path for path in project.plan(FIG6, config=scored_with(first, second)))

    filled = (project / second).read_bytes()
    project.build(FIG6, "--forcerun", "score_sheet", config=scored_with(first, second))
    assert (project / second).read_bytes() == filled
    used = datasets(project / "results/alignment/round2/0/steering.h5")
    for number, table in enumerate((first, second), 1):
        assert used[f"round{number}/scores"].tolist() == pd.read_csv(project / table).score.tolist()
    claims = (project / "results/tables/claims_fig6.csv").read_text(encoding="utf-8")
    assert f"scores from the table {first}, then from the table {second}" in claims


def test_a_table_for_other_clusters_is_refused_and_kept(project):
    table = fill_in(project, 2)
    filled = (project / table).read_bytes()
    refused = project.build(FIG6, config=scored_with(table), check=False)
    assert refused.returncode
    assert "scores the clustering round2-" in refused.stdout
    assert "Traceback" not in refused.stdout
    assert (project / table).read_bytes() == filled


def test_a_mistyped_path_is_named_before_any_job_runs(project):
    refused = project.build(FIG6, config=scored_with("socres.csv"), check=False)
    assert refused.returncode
    assert "alignment.scores names socres.csv, which is not a file" in refused.stdout
