"""The figures of the Boltzmann paper, of its controls, and of other bodies and sizes."""

from phasescout.criticality.settings import example_bodies

CAR_SETTINGS = ("agents", "neurons", "training", "sweep")


def boltzmann_note(*keys):
    return settings.note(*(f"criticality.{key}" for key in keys))


def body_title(wildcards):
    """Other bodies have no paper to depart from, so their figures state their protocol."""
    protocol = agent_protocol(wildcards)
    return (
        f"{settings.criticality.bodies[wildcards.body].environment}: {protocol.neurons} neurons, trained for "
        f"{protocol.training.trials:,} trials of {protocol.training.steps:,} steps; "
        f"{protocol.sweep.steps:,} steps at each β"
    )


def body_note(wildcards):
    return boltzmann_note(f"bodies.{wildcards.body}") if wildcards.body in example_bodies() else ""


def height_label(wildcards):
    height = settings.criticality.bodies[wildcards.body].height
    return height.label or f"{height.scale:g} × observation {height.observation}"


def boltzmann_report(name, caption):
    return report(
        f"figures/criticality/{name}.pdf",
        caption=f"../../report/criticality/{caption}.rst",
        category="Embodied Boltzmann machines",
    )


# For each figure of the car: its plot module, its tables, and the settings that it depends on.
CAR_FIGURES = {
    "fig1": ("track", {}, ()),
    "fig2": ("signatures", agent_tables(CAR, "trained", "agents", "ranks", "splines"), CAR_SETTINGS),
    "fig3": ("behaviour", agent_tables(CAR, "trained", "agents", "curves", "paths"), CAR_SETTINGS),
    "fig4": ("synergy", agent_tables(CAR, "trained", "agents", "curves"), CAR_SETTINGS),
    "controls": ("controls", agent_tables(CAR, "controls", "agents", "ranks", "splines", "tests"), CAR_SETTINGS),
    "scaling": ("scaling", agent_tables(CAR, "scaling", "agents", "splines"), ("scaling", "training", "sweep")),
}


for figure_name, (plot_module, plotted_tables, setting_keys) in CAR_FIGURES.items():

    rule:
        name:
            f"criticality_{figure_name}"
        input:
            **plotted_tables,
        output:
            boltzmann_report(figure_name, figure_name),
        params:
            plot=plot_module,
            tables=list(plotted_tables),
            options={},
            note=boltzmann_note(*setting_keys),
        log:
            f"logs/criticality_{figure_name}.log",
        script:
            "../../scripts/criticality/figure.py"


rule body_figure:
    """Figs 2 to 4 on one page, for a Gymnasium body."""
    input:
        **agent_tables("{body}", "trained", "agents", "curves", "ranks", "splines"),
    output:
        boltzmann_report("{body}", "body"),
    params:
        plot="body",
        tables=["agents", "curves", "ranks", "splines"],
        options=lambda wildcards: {"title": body_title(wildcards), "height_label": height_label(wildcards)},
        note=body_note,
    wildcard_constraints:
        body=GYMNASIUM_BODIES,
    log:
        "logs/body_figure/{body}.log",
    script:
        "../../scripts/criticality/figure.py"


rule body_controls:
    input:
        **agent_tables("{body}", "controls", "agents", "ranks", "splines", "tests"),
    output:
        boltzmann_report("{body}/controls", "controls"),
    params:
        plot="controls",
        tables=["agents", "ranks", "splines", "tests"],
        options=lambda wildcards: {"title": f"{body_title(wildcards)}. The accepted ranges are the car's."},
        note=body_note,
    wildcard_constraints:
        body=GYMNASIUM_BODIES,
    log:
        "logs/body_controls/{body}.log",
    script:
        "../../scripts/criticality/figure.py"


rule criticality_figures:
    input:
        expand("figures/criticality/{name}.pdf", name=["fig1", "fig2", "fig3", "fig4", "controls"]),
