"""The curiosity paper's searches. A replicate's seed library is simulated once, for all methods."""

SEED = "results/seed/{system}/{replicate}"
SEARCH = "results/search/{system}/{method}/{replicate}"
KURAMOTO = "|".join(settings.systems)
LEARNING = ("vae", "pca")


def experiment_settings(wildcards):
    return settings.experiment(wildcards.system, wildcards.replicate)


def method_settings(wildcards):
    return settings.method(wildcards.system, wildcards.method)


def system_setting(key):
    return lambda wildcards: getattr(settings.systems[wildcards.system], key)


rule seed:
    """Draw the parameters of the seed library."""
    output:
        f"{SEED}/points.h5",
    params:
        experiment=experiment_settings,
        seed_runs=system_setting("seed_runs"),
    wildcard_constraints:
        system=KURAMOTO,
    log:
        "logs/seed/{system}/{replicate}.log",
    script:
        "../scripts/seed.py"


rule simulate:
    """Simulate the seed library."""
    input:
        points=f"{SEED}/points.h5",
    output:
        f"{SEED}/library.h5",
    params:
        experiment=experiment_settings,
    log:
        "logs/simulate/{system}/{replicate}.log",
    script:
        "../scripts/simulate.py"


rule train_reducer:
    """Learn the first latent space from the seed library."""
    input:
        seed=f"{SEED}/library.h5",
    output:
        f"{SEARCH}/reducer.h5",
    params:
        experiment=experiment_settings,
        method=method_settings,
    wildcard_constraints:
        method="|".join(LEARNING),
    log:
        "logs/train_reducer/{system}/{method}/{replicate}.log",
    script:
        "../scripts/train_reducer.py"


rule curiosity_rounds:
    """All rounds of one search, with a checkpoint after each."""
    input:
        seed=f"{SEED}/library.h5",
        reducer=lambda wildcards: f"{SEARCH}/reducer.h5" if wildcards.method in LEARNING else [],
    output:
        f"{SEARCH}/library.h5",
    params:
        experiment=experiment_settings,
        method=method_settings,
        round_runs=system_setting("round_runs"),
        rounds=system_setting("rounds"),
    wildcard_constraints:
        method="vae|random_vae|pca|random_projection|random",
    log:
        "logs/curiosity_rounds/{system}/{method}/{replicate}.log",
    script:
        "../scripts/curiosity_rounds.py"


rule scout_rounds:
    """Our own search, from the same seed library and with the same budget."""
    input:
        seed=f"{SEED}/library.h5",
    output:
        f"{SEARCH}/library.h5",
    params:
        experiment=experiment_settings,
        method=method_settings,
        round_runs=system_setting("round_runs"),
        rounds=system_setting("rounds"),
    wildcard_constraints:
        method="scout",
    log:
        "logs/scout_rounds/{system}/{method}/{replicate}.log",
    script:
        "../scripts/scout_rounds.py"
