"""Words for a field, an image or snapshots. Of several species, the first is described."""

from phasescout.features.measurement import Measurements, of_each

FLAT = 0.003
"""Of the range of the whole run."""
UNRELATED = 0.1
"""The most correlation between cells of a pattern that is only noise."""
ONE_WAVELENGTH = 0.5
"""In octaves. Spots, holes and stripes have one spacing."""
ROUND, STRAIGHT = 0.5, 0.35
"""Of spots less holes: above the first the patches are round, and below the second they are long."""
MOVING = 0.4
"""The swing in time, over the contrast."""


def pattern_words(run: Measurements) -> str:
    def first(quantity: str) -> float:
        return found[0].value if (found := of_each(run, quantity)) else 0.0

    if first("relative contrast") < FLAT:
        return (
            "uniform, oscillating"
            if first("relative swing") > FLAT and first("irregularity") < 0.1
            else "uniform"
        )
    nearby = [first(f"correlation over {cells} cells") for cells in (1, 2, 4)]
    if max(map(abs, [*nearby, first("correlation along diagonals")])) < UNRELATED:
        return "uncorrelated cells"
    wavelength, shape = of_each(run, "wavelength in cells")[0], of_each(run, "spots less holes")[0]
    is_periodic = (
        first("breadth of wavelengths") < ONE_WAVELENGTH and wavelength.noise < 0.3 * wavelength.value
    )
    if first("swing in time") > MOVING * first("contrast") and first("contrast that lasts") < 0.8 * first(
        "contrast"
    ):
        is_rigid = first("change beyond a shift") < 0.2 and first("one-way travel") > 0.7
        return "travelling wave" if is_rigid else "moving pattern" if is_periodic else "fluctuating"
    if not is_periodic:
        return ""
    if shape.noise == float("inf"):
        return "stationary pattern"
    if nearby[0] < -0.5 and first("correlation along diagonals") > 0.5:
        return "checkerboard"
    if abs(shape.value) > ROUND:
        return "spots" if shape.value > 0 else "holes"
    return (
        "stripes"
        if abs(shape.value) < STRAIGHT and first("square order") < first("anisotropy") + 0.7
        else "stationary pattern"
    )
