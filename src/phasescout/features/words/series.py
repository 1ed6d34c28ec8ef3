"""Words for a time series."""

import math

from phasescout.features.measurement import Measurements, of_each
from phasescout.features.ready import FAINT
from phasescout.features.series.channels import STILL
from phasescout.features.series.rhythm import MAP_TURN
from phasescout.features.words.determinism import SPARSE

GROWING, DYING = 1.3, 0.93
"""Factors from each twelfth of the run to the next: in its later half, nearly fourfold, or a third lost."""
EVEN_DRIFT = 0.5
"""The slowest stretch over the fastest. A random walk keeps such a pace in under one run of a hundred."""
LASTING = 0.5
"""Motion that halves or doubles between the last two quarters is a transient of some kind."""
FEWEST_SAMPLES = 50
"""In the later half. Fewer cannot tell noise from anything else."""
CHANCE, FORGETFUL = 3.5, 0.05
"""A correlation is none below the first over the root of the samples, or below the second."""
REPEATS = 0.04
"""The most irregularity of a periodic signal, as a share of its amplitude; noise may triple it."""
EXACT = 0.01
"""A solver's jitter does not repeat as well as this."""
FEWEST_PERIODS, FEWEST_TURNS = 2, 10
"""In the later half: to see an exact repeat, and to judge anything less."""
MOSTLY_NOISE = 0.3
"""With more noise than this, as a share of the amplitude, only a certain law shows chaos."""
DROWNED = 0.85
"""With more, as good a repeat as the noise allows is no repeat."""
CERTAIN, LAWFUL, SUGGESTIVE, POSSIBLE = 20.0, 5.0, 1.5, 0.9
"""Of the determinism. Linear noise has 0.5, since an analogue brings noise of its own."""
SHARP, GOOD, FAIR, SLIGHT = 0.7, 0.45, 0.3, 0.15
"""Gains: analogues have a sixth, three eighths, half or three quarters of the best linear rule's error."""
NONE = 0.05
"""A smaller gain comes by chance: the motion is what a linear filter makes of noise."""
SMOOTH, QUIET = 0.01, 0.08
"""Noise shares: of a path that no noise drives, and the most at which lines are told from a narrow band."""
NEAR_A_CYCLE = 0.4
"""A first return nearer than this could be a noisy cycle's, which analogues also forecast well."""
PARTING = 0.15
"""In amplitudes. Neighbouring states that end further apart lie on no cycle or torus."""
LINES = 0.01
"""The most amplitude between the lines of a torus's spectrum."""
REBOUND, FULL_REBOUND = 0.3, 0.9
"""The correlation with itself that an oscillation regains after one turn, and one that is hardly noisy."""
STEADY = 0.75
"""The least persistence of a periodic signal, if each quarter of the run holds several periods."""
SHORT_PERIOD = 4
"""In turns. A torus comes near its start after some longer time, so a longer period must be exact."""
SPIKY = 0.8
"""As `SPARSE`. A sine has 0.9, and two crests of a smooth wave are no burst."""
SURE_COUNT = 0.25
"""The spikes in a burst are counted if their mean lies this near a whole number."""


def _is_forgetful(run: Measurements) -> bool:
    return run["memory"].value < max(CHANCE / math.sqrt(run["samples"].value), FORGETFUL)


def _repeats(run: Measurements) -> bool:
    irregularity, noise, rebound = run["irregularity"], run["noise share"].value, run["rebound"].value
    periods = run["samples"].value / run["samples in a period"].value
    if run["turns per period"].value > SHORT_PERIOD and irregularity.value > EXACT + noise:
        return False
    if periods < FEWEST_TURNS / 2:
        is_clean = noise < REPEATS or rebound > FULL_REBOUND
        return periods >= FEWEST_PERIODS and is_clean and irregularity.value < REPEATS
    is_heard = noise < MOSTLY_NOISE or (noise < DROWNED and rebound > REBOUND)
    is_steady = STEADY < run["persistence"].value < 1 / STEADY
    return is_heard and is_steady and irregularity.value < REPEATS + min(irregularity.noise, 2 * REPEATS)


def _periodic(run: Measurements) -> str:
    turns = run["turns per period"].value
    if turns == 1 and run["samples in a period"].value < MAP_TURN:
        return "regular oscillation"  # a flow's cycle, coarsely sampled, or a map's torus
    for spikes in of_each(run, "spikes in a burst") if run["fullness"].value < SPIKY else ():
        if spikes.value >= 2 - SURE_COUNT:
            is_counted = spikes.noise < 1 and abs(spikes.value - round(spikes.value)) < SURE_COUNT
            return f"bursting, {spikes.value:.0f} spikes a burst" if is_counted else "bursting"
    return f"periodic, period {turns:.0f}"


def _is_long(run: Measurements) -> bool:
    return run["samples"].value >= max(FEWEST_SAMPLES, FEWEST_TURNS * run["samples to the rebound"].value)


def _is_forecast(run: Measurements) -> bool:
    """Far from any cycle, neighbouring states part, and yet analogues forecast better than a linear rule."""
    is_smooth, is_possible = run["noise share"].value < SMOOTH, run["determinism"].value > POSSIBLE
    needed = GOOD if not is_smooth else SLIGHT if is_possible else FAIR
    wanders = run["first return"].value > NEAR_A_CYCLE and run["divergence of neighbours"].value > PARTING
    is_enough = run["fullness"].value > SPARSE and _is_long(run)
    return wanders and is_enough and run["gain of a nonlinear forecast"].value > needed


def _is_chaotic(run: Measurements) -> bool:
    """It does not repeat, and its crests follow a law or its whole states do."""
    noise, law = run["noise share"].value, run["determinism"].value
    if noise > MOSTLY_NOISE:  # or a map whose spectrum is as flat as that of noise
        return law > CERTAIN
    if run["broadband share"].value < LINES or run["irregularity"].value < EXACT + noise:
        return False
    is_sharp = run["gain of a nonlinear forecast"].value > SHARP
    return law > (SUGGESTIVE if is_sharp else LAWFUL) or _is_forecast(run)


def _is_torus(run: Measurements) -> bool:
    noise, parting = run["noise share"].value, run["divergence of neighbours"].value
    stays_together = parting < min(PARTING, run["irregularity"].value)
    return noise < QUIET and stays_together and run["broadband share"].value < LINES + noise / 3


def _irregular(run: Measurements) -> str:
    is_sparse = run["fullness"].value < SPARSE
    if _is_forgetful(run):
        return "irregular spikes" if is_sparse else "white noise"
    if not _is_long(run):
        return ""
    if _is_torus(run):
        return "quasi-periodic"
    if is_sparse:
        return "irregular spikes"
    if run["rebound"].value < max(REBOUND, CHANCE / math.sqrt(run["samples"].value)):
        return "fluctuating"
    is_linear = run["gain of a nonlinear forecast"].value < NONE and run["determinism"].value < POSSIBLE
    return (
        "noisy oscillation" if is_linear and run["broadband share"].value > LINES else "irregular oscillation"
    )


def _lasting_motion(run: Measurements) -> str:
    if run["irregularity"].noise == math.inf or not LASTING < run["persistence"].value < 1 / LASTING:
        return ""
    if _is_chaotic(run):
        return "chaotic"
    if _repeats(run):
        return _periodic(run)
    return _irregular(run) if run["samples"].value >= FEWEST_SAMPLES else ""


def motion_words(run: Measurements) -> str:
    if run["growth"].value > GROWING:
        return "growing"
    words = _lasting_motion(run)
    if run["evenness of drift"].value > EVEN_DRIFT:
        return f"drifting, {words}" if words.startswith(("periodic", "chaotic")) else "drifting"
    is_exact = words.startswith("periodic") and run["irregularity"].value < EXACT
    if run["motion over range"].value <= STILL:
        return "at rest" if run["samples"].value > 1 else ""
    if run["decay"].value < DYING:
        return "dying out"
    if run["motion over size"].value < FAINT and not is_exact and words != "white noise":
        return f"at rest, to within {100 * FAINT:g} %"
    return words
