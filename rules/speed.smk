"""Speed beside the fastest peers, and the integrator's accuracy. A timing job takes every core, so it runs alone."""

import hashlib

from phasescout.workflow.code import PACKAGE

SPEED_MODULES = ("overhead", "atlas", "files", "calls")


def digest_of_all_code(wildcards):
    """A build runs in other processes, so the timing job's own imports would not show a change."""
    files = [*ROOT.glob("rules/**/*.smk"), *ROOT.glob("scripts/**/*.py"), *PACKAGE.rglob("*.py")]
    return hashlib.sha256(b"".join(file.read_bytes() for file in sorted(files))).hexdigest()


rule time_group:
    """One group of rows of the speed table."""
    output:
        "results/tables/speed/{rows}.csv",
    wildcard_constraints:
        rows="simulation|training|boltzmann|asking",
    threads: workflow.cores
    log:
        "logs/speed/{rows}.log",
    script:
        "../scripts/speed/group.py"


rule time_builds:
    """From an empty folder: Fig. 4, and then the other figures."""
    output:
        "results/tables/speed/builds.csv",
    params:
        settings=settings.pick(),
        code=digest_of_all_code,
    threads: workflow.cores
    log:
        "logs/speed/builds.log",
        build="logs/speed/builds.snakemake.log",
    script:
        "../scripts/speed/builds.py"


rule time_module:
    """What one benchmark of a user's own system prints."""
    output:
        "results/tables/speed/{module}.txt",
    params:
        code=digest_of_all_code,
    wildcard_constraints:
        module="|".join(SPEED_MODULES),
    threads: workflow.cores
    log:
        "logs/speed/{module}.log",
    script:
        "../scripts/speed/module.py"


rule speed_tables:
    """Every figure of docs/speed.md."""
    input:
        "figures/benchmarks/speed.pdf",
        expand("results/tables/speed/{module}.txt", module=SPEED_MODULES),


rule speed_table:
    input:
        parts=expand(
            "results/tables/speed/{rows}.csv",
            rows=["simulation", "training", "boltzmann", "asking", "builds"],
        ),
    output:
        "results/tables/speed.csv",
    log:
        "logs/speed/table.log",
    script:
        "../scripts/speed/join.py"


rule speed_figure:
    input:
        table="results/tables/speed.csv",
    output:
        report("figures/benchmarks/speed.pdf", caption="../report/speed.rst", category="Benchmarks"),
    params:
        note=settings.note("replicates", "methods", "vae", "systems", "alignment", "criticality"),
    log:
        "logs/speed/figure.log",
    script:
        "../scripts/speed/figure.py"


rule model_accuracy:
    """How often one model's image equals that from DOP853."""
    output:
        "results/tables/accuracy/{system}.csv",
    params:
        points=300,
    wildcard_constraints:
        system="|".join(settings.systems),
    log:
        "logs/accuracy/{system}.log",
    script:
        "../scripts/speed/accuracy.py"


rule accuracy_table:
    input:
        parts=expand("results/tables/accuracy/{system}.csv", system=settings.systems),
    output:
        "results/tables/accuracy.csv",
    log:
        "logs/accuracy/table.log",
    script:
        "../scripts/speed/join.py"
