"""The claims of both papers in one table."""

PROTOCOL_KEYS = [f"criticality.{key}" for key in ("agents", "neurons", "training", "sweep", "random_agents")]


rule claims:
    input:
        curiosity="results/tables/claims_curiosity.csv",
        criticality="results/tables/claims_criticality.csv",
    output:
        report("results/tables/claims.csv", caption="../report/claims.rst", category="Claims"),
    params:
        altered={
            "curiosity": bool(settings.note("seed", "replicates", "methods", "vae", "systems", "alignment")),
            "criticality": bool(settings.note("seed", *PROTOCOL_KEYS)),
        },
    log:
        "logs/claims.log",
    script:
        "../scripts/claims.py"
