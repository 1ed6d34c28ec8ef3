"""Speed beside the fastest peers, and the integrator's accuracy. A timing job takes every core, so it runs alone."""

import hashlib

from phasescout.workflow.code import PACKAGE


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


rule time_build:
    """Fig. 4, or every figure, from an empty folder."""
    output:
        "results/tables/speed/build_{target}.csv",
    params:
        settings=settings.pick(),
        code=digest_of_all_code,
    wildcard_constraints:
        target="fig4|all",
    threads: workflow.cores
    log:
        "logs/speed/build_{target}.log",
        build="logs/speed/build_{target}.snakemake.log",
    script:
        "../scripts/speed/build.py"


rule speed_table:
    input:
        parts=expand(
            "results/tables/speed/{rows}.csv",
            rows=["simulation", "training", "boltzmann", "asking", "build_fig4", "build_all"],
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
