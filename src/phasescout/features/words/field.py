"""Words for a field, an image or snapshots. Of several species, the first that is not flat is described."""

import math

from phasescout.features.measurement import Measurements

FLAT = 0.003
"""Of the range of the whole run: about a solver's error."""
IN_STEP = 0.05
"""A field swings as one if its contrast is below this share of the swing of its mean."""
FADED = 0.5
"""What is left, at the end of the later half, of something that is dying out."""
REPEATS = 0.1
"""The most irregularity of an oscillation; a film has few frames, which blurs its repeats."""
UNRELATED = 0.1
"""The most correlation between cells of a pattern that is only noise."""
ONE_STATE = 0.6
"""The order of states at which, of two, one holds four cells in five."""
ONE_WAVELENGTH, SURE_WAVELENGTH = 0.5, 0.3
"""A regular pattern's breadth in octaves, and its wavelength's relative noise: two waves must fit."""
RESOLVED = 0.5
"""The correlation of next cells, below which a patch is a stray cell. Below its negative they alternate."""
DISCS, ROUND, STRAIGHT = 0.8, 0.5, 0.35
"""Of spots less holes: patches are round wherever they lie, round in a regular pattern, or long."""
CROSSED = 0.85
"""With so much more square order than anisotropy, two sets of stripes cross; a square lattice has 1."""
MOVING = 0.4
"""The pattern's swing in time over its contrast. A pattern that is still ripening swings less."""
RIGID, RECOGNISABLE = 0.2, 0.7
"""Of the change beyond a shift: the same pattern elsewhere, and half of it."""
ONE_WAY = 0.7
"""Of one-way travel: half of all change comes from moving in one direction."""


def _plainest_species(run: Measurements) -> Measurements:
    """The first that is not flat, or else the first."""
    subjects = [
        name.removeprefix("relative contrast") for name in run if name.startswith("relative contrast")
    ]
    subject = next((each for each in subjects if run[f"relative contrast{each}"].value >= FLAT), subjects[0])
    return {name.removesuffix(subject): each for name, each in run.items() if name.endswith(subject)}


def _is_regular(run: Measurements) -> bool:
    wavelength = run["wavelength in cells"]
    is_sure = wavelength.noise < SURE_WAVELENGTH * wavelength.value
    return is_sure and run["breadth of wavelengths"].value < ONE_WAVELENGTH


def _without_order(run: Measurements) -> str:
    if run["order of states"].value > ONE_STATE:
        return "mostly one state"
    correlations = (each.value for name, each in run.items() if name.startswith("correlation"))
    return "uncorrelated cells" if max(map(abs, correlations)) < UNRELATED else ""


def _uniform(run: Measurements) -> str:
    if "swing in time" not in run or run["relative swing"].value < FLAT:
        return "uniform"
    is_periodic = run["irregularity"].noise < math.inf and run["irregularity"].value < REPEATS
    return (
        "uniform, oscillating" if is_periodic and run["share left of the swing"].value > FADED else "uniform"
    )


def _moving(run: Measurements) -> str:
    change = run["change beyond a shift"].value
    if change < RIGID and run["one-way travel"].value > ONE_WAY:
        return "travelling wave"
    if _is_regular(run) and change < RECOGNISABLE:
        return "moving pattern"
    return _without_order(run) or "fluctuating"


def _standing(run: Measurements) -> str:
    shape, next_cells = run["spots less holes"], run["correlation over 1 cells"].value
    is_regular = _is_regular(run)
    if next_cells > RESOLVED and abs(shape.value) > (ROUND if is_regular else DISCS):
        return "spots" if shape.value > 0 else "holes"
    if not is_regular:
        return _without_order(run)
    if next_cells < -RESOLVED and run["correlation along diagonals"].value > RESOLVED:
        return "checkerboard"
    is_crossed = run["square order"].value > run["anisotropy"].value + CROSSED
    is_long = shape.noise < math.inf and abs(shape.value) < STRAIGHT
    return "stripes" if is_long and not is_crossed else "stationary pattern"


def pattern_words(measured: Measurements) -> str:
    run = _plainest_species(measured)
    contrast, together = run["contrast"].value, run["swing of the mean"].value
    if run["relative contrast"].value < FLAT or contrast < IN_STEP * together:
        return _uniform(run)
    if "swing in time" not in run:
        return _standing(run)
    if run["share left of contrast"].value < FADED:
        return "dying out"
    is_moving = run["swing in time"].value > math.hypot(together, MOVING * contrast)
    return _moving(run) if is_moving else _standing(run)
