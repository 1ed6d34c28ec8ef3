"""Words for a time series."""

from phasescout.features.measurement import Measurements, of_each

STILL = 0.003
"""Motion below this share of a channel's size is a solver's error, unless it is a clean cycle."""
REPEATS = 0.04
"""The most irregularity of a periodic signal, beyond its noise."""
MOSTLY_NOISE = 0.3
"""With more noise than this, as a share of the amplitude, no test of chaos or of a torus can be trusted."""
FORECAST = 0.4
"""The gain at which a forecast by analogues has under half the error of the best linear one."""
DYING, GROWING = 0.6, 1.5


def _lasting_motion(run: Measurements) -> str:
    irregularity, noise = run["irregularity"], run["noise share"].value
    broadband, parting = run["broadband share"].value, run["divergence of neighbours"].value
    if noise > 0.93:
        return "white noise"
    if irregularity.value < REPEATS + min(irregularity.noise, 2 * REPEATS):
        bursts = [each for each in of_each(run, "spikes in a burst") if each.noise < 0.3 and each.value > 1.5]
        if bursts:
            return f"bursting, {bursts[0].value:.0f} spikes a burst"
        return f"periodic, period {run['turns per period'].value:.0f}"
    is_deterministic = run["gain of a nonlinear forecast"].value > FORECAST
    if noise < MOSTLY_NOISE and is_deterministic and parting > 0.15 and broadband > 0.01:
        return "chaotic"
    if noise < MOSTLY_NOISE and parting < 0.15 and broadband < 0.01 + noise / 3:
        return "quasi-periodic"
    return "irregular oscillation" if run["first return"].value < 0.75 else "fluctuating"


def motion_words(run: Measurements) -> str:
    sizes, travels = of_each(run, "relative amplitude"), of_each(run, "travel")
    growth, persistence = run["growth"].value, run["persistence"].value
    if growth > GROWING:
        return "growing"
    is_drifting = growth > 0.8 and any(abs(each.value) > 5 * each.noise for each in travels)
    is_moving = max(each.value for each in sizes) > STILL or run["motion of the crowd"].value > STILL
    is_known = run["irregularity"].noise < float("inf")
    is_clean = is_known and run["irregularity"].value < REPEATS / 4 and run["period in samples"].value > 6
    if not is_known or not (is_moving or is_clean):
        return "drifting" if is_drifting else "" if is_moving else "at rest"
    if persistence < DYING and not is_drifting:
        return "dying out" if run["dying"].value else ""
    words = _lasting_motion(run)
    return (
        f"drifting, {words}"
        if is_drifting and words.startswith(("periodic", "chaotic"))
        else "drifting"
        if is_drifting
        else words
    )
