"""Clusters, metrics and claims of the curiosity paper's first three models. One job covers all replicates."""

ANALYSED = ["uniform", "chimera", "three_population"]


def libraries(method, system="{system}", file="library.h5"):
    return [f"results/search/{system}/{method}/{replicate}/{file}" for replicate in range(settings.replicates)]


def cluster_size(wildcards):
    system = settings.systems[wildcards.system]
    return system.clusters if wildcards.algorithm == "ward" else system.hdbscan_min_size


rule cluster:
    """Cluster the VAE's latent space, and name the behaviour of each cluster's representative."""
    input:
        libraries=libraries("vae"),
    output:
        "results/clusters/{system}/{algorithm}.h5",
    params:
        size=cluster_size,
        seed=settings.seed,
    wildcard_constraints:
        system="|".join(ANALYSED),
        algorithm="ward|hdbscan",
    log:
        "logs/cluster/{system}/{algorithm}.log",
    script:
        "../scripts/cluster.py"


rule representatives:
    """The behaviour that stands for each cluster of each replicate."""
    input:
        libraries=libraries("vae"),
        ward="results/clusters/{system}/ward.h5",
        hdbscan="results/clusters/{system}/hdbscan.h5",
    output:
        "results/tables/representatives_{system}.csv",
    wildcard_constraints:
        system="|".join(ANALYSED),
    log:
        "logs/representatives/{system}.log",
    script:
        "../scripts/representatives.py"


rule metrics:
    """Measure each method: divergence from ideal sampling, diversity and entropy."""
    input:
        **{method: libraries(method) for method in ["vae", *settings.methods]},
    output:
        "results/tables/metrics_{system}.csv",
    params:
        methods=settings.methods,
    wildcard_constraints:
        system="|".join(ANALYSED),
    log:
        "logs/metrics/{system}.log",
    script:
        "../scripts/metrics.py"


rule census:
    """Name the behaviour of every tenth run of the VAE's searches."""
    input:
        **{system: libraries("vae", system) for system in ANALYSED},
    output:
        "results/tables/census.csv",
    params:
        systems=ANALYSED,
    log:
        "logs/census.log",
    script:
        "../scripts/census.py"


rule curiosity_claims:
    """Set each checkable claim of the curiosity paper against the results."""
    input:
        ward=expand("results/clusters/{system}/ward.h5", system=ANALYSED),
        hdbscan=expand("results/clusters/{system}/hdbscan.h5", system=ANALYSED),
        metrics=expand("results/tables/metrics_{system}.csv", system=ANALYSED),
        census="results/tables/census.csv",
        others=["results/tables/claims_fig5.csv", "results/tables/claims_fig6.csv"],
        **{system: libraries("vae", system) for system in ANALYSED[:2]},
    output:
        "results/tables/claims_curiosity.csv",
    params:
        systems=ANALYSED,
    log:
        "logs/curiosity_claims.log",
    script:
        "../scripts/curiosity_claims.py"
