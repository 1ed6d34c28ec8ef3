"""The Boltzmann paper's agents, in any body: their weights, sweeps and analyses, and tables of them."""

from phasescout.criticality.settings import CAR

AGENT = "results/criticality/{body}/{group}/{agent}"
AGENT_LOG = "{body}/{group}/{agent}.log"
AGENT_TABLE = "results/tables/criticality_{body}_{cohort}_{table}.csv"
AGENT_NUMBER = r"0|[1-9]\d*"
GYMNASIUM_BODIES = "|".join(settings.criticality.bodies) or "(?!)"
ANY_BODY = f"{CAR}|{GYMNASIUM_BODIES}"
# For the figure of scaling, the group `neurons24` is trained as usual, but with 24 neurons.
SIZED_GROUPS = {f"neurons{size}": size for size in sorted(settings.criticality.scaling.neurons)}


def agent_protocol(wildcards):
    return settings.criticality.protocol(wildcards.body)


def agent_wiring(wildcards):
    return settings.criticality.wiring(wildcards.body)


def agent_neurons(wildcards):
    return SIZED_GROUPS.get(wildcards.group, agent_protocol(wildcards).neurons)


def agent_sweep(wildcards):
    sweep = agent_protocol(wildcards).sweep.pick()
    return sweep | {"steps": settings.criticality.scaling.sweep_steps} if wildcards.group in SIZED_GROUPS else sweep


def cohort_members(wildcards):
    """The group and number of each agent behind one set of tables."""
    if wildcards.cohort == "scaling":
        return [(group, agent) for group in SIZED_GROUPS for agent in range(settings.criticality.scaling.agents)]
    groups = ["trained", "untrained", "shuffled"] if wildcards.cohort == "controls" else ["trained"]
    return [(group, agent) for group in groups for agent in range(agent_protocol(wildcards).agents)]


def agent_tables(body, cohort, *tables):
    return {table: AGENT_TABLE.format(body=body, cohort=cohort, table=table) for table in tables}


rule train_agent:
    """Climb the gradient of the heat capacity (Eqs. 6 to 8)."""
    output:
        f"{AGENT}/weights.h5",
    params:
        body=agent_wiring,
        neurons=agent_neurons,
        training=lambda wildcards: agent_protocol(wildcards).training.pick(),
        seed=settings.seed,
    wildcard_constraints:
        body=ANY_BODY,
        group="|".join(["trained", *SIZED_GROUPS]),
        agent=AGENT_NUMBER,
    log:
        f"logs/train_agent/{AGENT_LOG}",
    script:
        "../scripts/criticality/train_agent.py"


rule untrained_agent:
    """A control: weights uniform in [-1, 1]."""
    output:
        f"{AGENT}/weights.h5",
    params:
        body=agent_wiring,
        neurons=agent_neurons,
        seed=settings.seed,
    wildcard_constraints:
        body=ANY_BODY,
        group="untrained",
        agent=AGENT_NUMBER,
    log:
        f"logs/untrained_agent/{AGENT_LOG}",
    script:
        "../scripts/criticality/untrained_agent.py"


rule shuffle_agent:
    """A control: a trained agent's weights, shuffled and rescaled to its entropy."""
    input:
        trained="results/criticality/{body}/trained/{agent}/weights.h5",
    output:
        f"{AGENT}/weights.h5",
    params:
        body=agent_wiring,
        training=lambda wildcards: agent_protocol(wildcards).training.pick("steps"),
        seed=settings.seed,
    wildcard_constraints:
        body=ANY_BODY,
        group="shuffled",
        agent=AGENT_NUMBER,
    log:
        f"logs/shuffle_agent/{AGENT_LOG}",
    script:
        "../scripts/criticality/shuffle_agent.py"


rule beta_sweep:
    """Run an agent at each β, and count its states."""
    input:
        weights=f"{AGENT}/weights.h5",
    output:
        f"{AGENT}/sweep.h5",
    params:
        body=lambda wildcards: settings.criticality.wiring(wildcards.body, watched=True),
        sweep=agent_sweep,
        seed=settings.seed,
    wildcard_constraints:
        body=ANY_BODY,
        agent=AGENT_NUMBER,
    log:
        f"logs/beta_sweep/{AGENT_LOG}",
    script:
        "../scripts/criticality/beta_sweep.py"


rule analyse_sweep:
    """Zipf's law, the heat capacity, the behaviour and the synergy of one agent."""
    input:
        sweep=f"{AGENT}/sweep.h5",
    output:
        f"{AGENT}/analysis.h5",
    log:
        f"logs/analyse_sweep/{AGENT_LOG}",
    script:
        "../scripts/criticality/analyse_sweep.py"


rule tabulate_agents:
    """The numbers behind the figures, and which agent they feature."""
    input:
        analyses=lambda wildcards: [
            f"{AGENT}/analysis.h5".format(body=wildcards.body, group=group, agent=agent)
            for group, agent in cohort_members(wildcards)
        ],
    output:
        **agent_tables("{body}", "{cohort}", "agents", "curves", "splines", "ranks", "tests"),
    params:
        members=cohort_members,
    wildcard_constraints:
        body=ANY_BODY,
        cohort="trained|controls|scaling",
    log:
        "logs/tabulate_agents/{body}/{cohort}.log",
    script:
        "../scripts/criticality/tabulate_agents.py"


rule car_paths:
    """The featured agent's paths at three values of β."""
    input:
        **agent_tables(CAR, "trained", "agents"),
        weights=expand(f"{AGENT}/weights.h5", body=CAR, group="trained", agent=range(settings.criticality.agents)),
    output:
        **agent_tables(CAR, "trained", "paths"),
    params:
        burn_in=settings.criticality.sweep.burn_in,
        seed=settings.seed,
    log:
        "logs/car_paths.log",
    script:
        "../scripts/criticality/car_paths.py"


rule random_agents:
    """How many agents with random weights reach the top."""
    output:
        **agent_tables(CAR, "random", "climbers"),
    params:
        agents=settings.criticality.random_agents,
        neurons=settings.criticality.neurons,
        seed=settings.seed,
    log:
        "logs/random_agents.log",
    script:
        "../scripts/criticality/random_agents.py"


rule criticality_claims:
    input:
        **agent_tables(CAR, "trained", "agents"),
        **agent_tables(CAR, "random", "climbers"),
    output:
        "results/tables/claims_criticality.csv",
    log:
        "logs/criticality_claims.log",
    script:
        "../scripts/criticality/claims.py"


include: "criticality/figures.smk"
