"""The workflow of a built wheel, in an empty folder."""

import os
import subprocess
import sys

import pytest
from project import ROOT

pytestmark = pytest.mark.xdist_group("installed")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The wheel, installed into a folder of its own. Its dependencies are this environment's."""
    folder = tmp_path_factory.mktemp("installed")
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True
    )
    (wheel,) = folder.glob("*.whl")
    install = ["install", "--quiet", "--no-deps", "--no-index", "--target", folder / "site", wheel]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    return folder / "site"


def phasescout(site, folder, *arguments):
    environment = os.environ | {"PYTHONPATH": str(site), "PYTHONDONTWRITEBYTECODE": ""}
    command = [site / "bin/phasescout", *arguments]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


def contents(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*")}


def test_it_builds_a_figure_and_writes_nothing_into_the_installation(site, tmp_path):
    before = contents(site)
    quick = ("--configfile", "config/quick.yaml", "--config", "replicates=1", "methods=[vae,random]")
    done = phasescout(site, tmp_path, "workflow", "figures/fig4.pdf", *quick)
    assert done.returncode == 0, done.stderr[-3000:]
    assert str(site / "phasescout/bundled") in done.stderr
    assert (tmp_path / "figures/fig4.pdf").read_bytes().startswith(b"%PDF")
    assert contents(site) == before


def test_the_copied_config_is_used_and_never_overwritten(site, tmp_path):
    assert phasescout(site, tmp_path, "config").returncode == 0
    config = tmp_path / "config/config.yaml"
    config.write_text(config.read_text().replace("\nreplicates: 10", "\nreplicates: 12"))

    assert "exists already" in phasescout(site, tmp_path, "config").stderr
    planned = phasescout(site, tmp_path, "workflow", "figures/fig4.pdf", "-n").stdout
    assert "results/search/three_population/vae/11/library.h5" in planned
