"""The manual's Python, as it is printed."""

import ast
import builtins
import inspect
import re
import tomllib
from pathlib import Path

import pandas as pd
import pytest
from project import ROOT
from pypdf import PdfReader

import phasescout as package

TUTORIAL = ROOT / "docs/tutorial.md"
PAGES = sorted({ROOT / "README.md", *ROOT.glob("docs/*.md")} - {TUTORIAL, ROOT / "docs/set_aside.md"})
SMALL_BUDGET = 24
OWNERS = {"phasescout": package, "atlas": package.Atlas, "study": package.Study}
"""What these names always stand for."""


def blocks(page, language="python"):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def is_whole_program(code):
    """Whether it defines every name that it uses."""
    nodes = list(ast.walk(ast.parse(code)))
    used = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)}
    defined = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    defined |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    defined |= {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    defined |= {node.asname or node.name for node in nodes if isinstance(node, ast.alias)}
    return "import " in code and used <= defined | set(dir(builtins))


EXAMPLES = {f"{page.stem} {at}": code for page in PAGES for at, code in enumerate(blocks(page), 1)}
PROGRAMS = [name for name, code in EXAMPLES.items() if is_whole_program(code)]


def test_the_tutorial_gives_the_figure_that_theory_expects(phasescout):
    names = {"__name__": "__main__"}
    for code in blocks(TUTORIAL):
        exec(code, names)
    assert sorted(names["atlas"].phases.name) == ["oscillating", "steady"]
    assert names["agreement"] > 0.97
    assert set(pd.read_csv("boundaries.csv").kind) == {"continuous"}
    assert Path("glycolysis.html").exists()

    (command,) = blocks(TUTORIAL, "sh")
    phasescout(command.removeprefix("phasescout"))
    for figure in ("glycolysis.pdf", "again.pdf"):
        assert "oscillating" in PdfReader(figure).pages[0].extract_text()


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_whole_program_runs(name, tmp_path, monkeypatch):
    """With a small budget: what such studies find is tested with the examples and the benchmarks."""
    explore, atlases = package.explore, []

    def briefly(model, ranges, budget, **options):
        atlases.append(explore(model, ranges, SMALL_BUDGET, **options))
        return atlases[-1]

    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(vars(package), "explore", briefly)
    exec(EXAMPLES[name], {"__name__": "__main__"})
    assert len(atlases) == EXAMPLES[name].count("phasescout.explore(")
    assert all((atlas.runs.status == "ok").all() for atlas in atlases)


def test_the_readmes_example_is_a_whole_program():
    assert "README 1" in PROGRAMS


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_call_fits_its_signature(name):
    for node in ast.walk(ast.parse(EXAMPLES[name])):
        if isinstance(node, ast.Attribute) and (owner := _owner(node.value)):
            assert node.attr == "study" or hasattr(owner, node.attr), ast.unparse(node)
        is_method = isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute)
        if is_method and (owner := _owner(node.func.value)):
            called = getattr(owner, node.func.attr)
            itself = [None] if inspect.isclass(owner) and inspect.isfunction(called) else []
            keywords = {each.arg: None for each in node.keywords if each.arg}
            inspect.signature(called).bind(*itself, *node.args, **keywords)


def _owner(node):
    return OWNERS.get(ast.unparse(node).rpartition(".")[2])


def test_the_changelog_begins_with_the_packages_version():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
    headings = re.findall(r"^## (\d.*)", (ROOT / "CHANGELOG.md").read_text(encoding="utf-8"), re.M)
    assert headings[0] == version
