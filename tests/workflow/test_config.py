import sys

import pytest
import yaml
from project import ROOT

from phasescout.base.errors import InputError
from phasescout.workflow.settings.config import load


def read(name):
    return yaml.safe_load((ROOT / "config" / name).read_text())


def test_the_shipped_config_holds_the_papers_settings():
    settings = load(read("config.yaml"))
    assert settings.note("seed", "replicates", "methods", "vae", "systems", "alignment", "criticality") == ""
    assert (settings.replicates, settings.vae.epochs) == (10, 2000)
    assert [system.runs for system in settings.systems.values()] == [1600, 1600, 4000, 4000]


def test_the_note_names_only_what_a_figure_depends_on():
    settings = load({"replicates": 3, "systems": {"chimera": {"rounds": 2}}})
    assert settings.note("replicates", "systems.uniform").endswith(": replicates = 3")
    assert "systems.chimera.rounds = 2" in settings.note("systems.chimera")
    assert settings.note("vae", "systems.chimera.round") == ""


def test_numbers_may_arrive_as_text():
    assert load({"vae": {"learning_rate": "1e-3", "epochs": "2000"}}) == load({})


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"replicats": 3}, "replicats: unknown key. Did you mean replicates?"),
        ({"vae": {"Epochs": 3}}, "vae.Epochs: unknown key. Did you mean epochs?"),
        ({"systems": {"chimera": {"ronds": 3}}}, "systems.chimera.ronds: unknown key. Did you mean rounds?"),
        (
            {"systems": {"chimra": {"rounds": 3}}},
            "systems.chimra: 'chimra' is unknown. Did you mean chimera?",
        ),
        ({"criticality": {"sweep": {"step": 3}}}, "criticality.sweep.step: unknown key. Did you mean steps?"),
        ({"systems": {"uniform": {"ranges": {"K": [2, 0]}}}}, "systems.uniform.ranges.K: [2, 0] is reversed"),
        (
            {"systems": {"uniform": {"ranges": {"k": [0, 1]}}}},
            "uniform.ranges.k is no range of this model. Use K",
        ),
        ({"systems": {"three_population": {"ranges": {"K": [-1, 1]}}}}, "cannot be negative"),
        ({"systems": {"chimera": {"clusters": 5000}}}, "clusters is 5000, but there are 1600 runs"),
        ({"replicates": 0}, "replicates: 0 is not allowed. It should be greater than 0."),
        ({"replicates": 2.5}, "replicates: 2.5 is not allowed"),
        ({"methods": "pca"}, "methods: 'pca' is not allowed. Write a list"),
        ({"methods": ["PCA"]}, "Did you mean pca?"),
        ({"vae": None}, "vae: None is not allowed. Give keys and values"),
    ],
)
def test_a_mistake_gets_one_line_with_its_key_and_remedy(config, message):
    with pytest.raises(InputError) as refusal:
        load(config)
    _, problem = str(refusal.value).splitlines()
    assert message in problem


def test_snakemake_shows_the_message_and_starts_no_job(empty):
    refused = empty.build("figures/fig4.pdf", config=["replicats=3"], check=False)
    assert refused.returncode != 0
    assert "Did you mean replicates?" in refused.stdout
    assert "Traceback" not in refused.stdout
    assert not (empty / "results").exists()


@pytest.mark.parametrize("name", ["mine.yaml", "config/config.yaml"])
def test_a_config_that_is_not_utf8_is_refused_in_one_line(empty, name):
    (empty / name).write_bytes("seed: 1\n# réglages\n".encode("latin-1"))
    given = ["--configfile", "config/quick.yaml", name] if name == "mine.yaml" else []
    refused = empty.run([sys.executable, "-m", "phasescout", "workflow", *given, "-n"], check=False)
    assert refused.returncode != 0 and "Traceback" not in refused.stdout
    assert f"{name} is not UTF-8 text (line 2)" in refused.stdout
