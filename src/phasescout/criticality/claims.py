"""The paper's claims, each against the trained agents. What counts as reproduced is stated in `published`."""

from dataclasses import replace

import pandas as pd

from phasescout.tables.claims import Claim, mostly, tally

PAPER = "criticality"


def paper_claims(agents: pd.DataFrame, random_agents: pd.DataFrame) -> list[Claim]:
    return [*_chance(random_agents), *_signatures(agents), *_behaviour(agents), *_synergy(agents)]


def _chance(random_agents: pd.DataFrame) -> list[Claim]:
    starts = {"valley": "in the valley, as the text says", "anywhere": "anywhere on the track"}
    claims = []
    for start, agents, reached in random_agents[["start", "agents", "reached"]].itertuples(index=False):
        share = reached / agents
        error = (share * (1 - share) / agents) ** 0.5
        claim = f"Fig. 1: few random agents reach the top in 1000 steps, starting {starts[start]}"
        measured = f"{100 * share:.1f} ± {100 * error:.1f} % of {agents} agents"
        claims.append(Claim(PAPER, claim, "6.30 % (accepted: ± 1)", measured, abs(share - 0.063) <= 0.01))
    return claims


def _signatures(agents: pd.DataFrame) -> list[Claim]:
    slope, peak = agents["zipf_slope"], agents["peak_beta"]
    gap = agents["gap_below_peak"] / agents["peak_height"]
    zipf = _within("Fig. 2A: all agents follow Zipf's law at β = 1", "slope about -1", slope, -1.25, -0.75)
    return [
        replace(zipf, reproduced=bool(slope.between(-1.25, -0.75).all())),
        _within("Fig. 2B: the heat capacity peaks near the working point", "β near 1", peak, 0.5, 2),
        _within("Fig. 2B: that peak lies slightly above the working point", "β above 1", peak, 1, 1.5),
        _within("Fig. 2B: Eq. 5 peaks near the working point", "β near 1", agents["local_peak_beta"], 0.5, 2),
        _within(
            "Fig. 2B: below the peak, Eq. 5 coincides with the heat capacity",
            "no gap, as a share of the peak's height",
            gap,
            0,
            0.15,
        ),
    ]


def _behaviour(agents: pd.DataFrame) -> list[Claim]:
    right = agents["right_top"] > 0
    either = right | (agents["left_top"] > 0)
    transitions = agents["transition_beta"]
    return [
        _share(
            "Fig. 3: some trained agents reach the top",
            4,
            right,
            f"{tally(right, 'agents')} the right-hand top, {either.sum()} either top",
        ),
        _share(
            "Fig. 3D: many agents show a transition in mean height",
            6,
            transitions.notna(),
            tally(transitions.notna(), "agents"),
        ),
        _within(
            "Fig. 3D: it lies slightly below the working point", "β below 1", transitions.dropna(), 0.5, 1
        ),
    ]


def _synergy(agents: pd.DataFrame) -> list[Claim]:
    columns = {
        "synergy_peak_beta": "Fig. 4: Ψ(S; H, M) peaks below the working point",
        "hidden_overtake_beta": "Fig. 4: Ψ(H; S, M) overtakes it below the working point",
        "motors_overtake_beta": "Fig. 4: Ψ(M; S, H) overtakes it below the working point",
    }
    return [_within(claim, "β below 1", agents[column], 0.2, 0.99) for column, claim in columns.items()]


def _within(claim: str, published: str, values: pd.Series, low: float, high: float) -> Claim:
    """Reproduced if most agents are within the range. An agent with no value is not."""
    holds = values.between(low, high)
    measured = f"{tally(holds, 'agents')} in range"
    if values.notna().any():
        measured = f"{values.median():.2f} [{values.min():.2f}, {values.max():.2f}]; {measured}"
    return Claim(PAPER, claim, f"{published} (accepted: {low:g} to {high:g})", measured, mostly(holds))


def _share(claim: str, in_ten: int, holds: pd.Series, measured: str) -> Claim:
    near = abs(10 * holds.sum() - in_ten * len(holds)) <= 2 * len(holds)
    return Claim(PAPER, claim, f"{in_ten} of 10 (accepted: ± 2 in 10)", measured, near)
