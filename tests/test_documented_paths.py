"""Users' programs and commands follow the docs, today's or a release's. What those name must stay."""

import re
from pkgutil import resolve_name

import pytest
from project import ROOT, Project

RELEASED_NAMES = """
    Atlas Choice Fixed InputError Integer Linear Log Run Study explore last_study
    benchmarks.search.tryout.try_out
    criticality.Agent criticality.load criticality.signatures criticality.simulate criticality.sweep
    criticality.synergy criticality.train criticality.bodies.base.Body
    criticality.bodies.mountain_car.MountainCar criticality.kernels.track.height
    features.phase_image.phase_image features.protocol.Entry features.protocol.FeatureMap
    features.table.feature_map reducers.table.reducer
    steering.Steering steering.find_clusters steering.require_acceptance
    strategies.paper.PaperStrategy strategies.scout.ScoutStrategy strategies.scouting.tactics.Tactics
    systems.coherence systems.gray_scott.simulate systems.kuramoto.integrate systems.lorenz.simulate
    systems.swarmalators.simulate systems.table.model tables.read_table
    benchmarks.speed.atlas benchmarks.speed.interfaces benchmarks.speed.overhead
"""
RELEASED_TARGETS = """
    all criticality_figures yardstick_tables
    figures/atlas/lorenz.html figures/benchmarks/search.pdf figures/benchmarks/speed.pdf
    figures/criticality/acrobot.pdf figures/criticality/pendulum.pdf figures/criticality/scaling.pdf
    figures/score_sheet/round1.pdf
    results/tables/accuracy.csv results/tables/census.csv
    results/tables/claims_criticality.csv results/tables/claims_curiosity.csv
    results/tables/search_contest.csv results/tables/search_scores.csv
    results/tables/search_summary.csv results/tables/search_tuning.csv
"""


def documented_names():
    """Every `from phasescout.a import b` and `phasescout.a.b`, without the package's own name."""
    for page in (ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("examples/*.py")):
        text = page.read_text(encoding="utf-8")
        for module, names in re.findall(r"from phasescout([\w.]*) import (\w+(?:, \w+)*)", text):
            yield from (f"{module}.{name}".lstrip(".") for name in names.split(", "))
        yield from re.findall(r"(?<![\w/])phasescout\.(\w+(?:\.\w+)*)", text)


@pytest.mark.parametrize("name", sorted({*RELEASED_NAMES.split(), *documented_names()}))
def test_a_documented_name_can_be_imported(name):
    assert resolve_name(f"phasescout.{name}") is not None


def test_the_released_targets_can_be_planned(tmp_path):
    targets = RELEASED_TARGETS.split()
    planned = Project.create(tmp_path).plan(*targets)
    assert {target for target in targets if "/" in target} <= planned
