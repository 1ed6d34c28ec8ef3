"""Which renderings can show which hidden variables, by kind of observation."""

from phasescout.benchmarks.maps.generator.renderings import fields, particles, phases, series, vector
from phasescout.benchmarks.maps.generator.renderings.fields import IMAGE, LINE, PLANE, on
from phasescout.benchmarks.maps.generator.renderings.shapes import Rendering

OF_DIALS: dict[str, list[Rendering]] = {
    "vector": [vector.readings],
    "series": [series.cycle, series.cycle, series.torus, series.bursts],
    "phases": [phases.drifting, phases.clusters],
    "field": on((LINE, PLANE), fields.stripes) + on((PLANE,), fields.hexagons),
    "image": on((IMAGE,), fields.stripes, fields.hexagons),
    "particles": [particles.clumps],
}
"""These show every dial clearly."""

OF_COUNTS: dict[str, list[Rendering]] = {
    "vector": [vector.readings],
    "series": [series.cycle, series.bursts],
    "phases": [phases.clusters],
    "field": on((LINE, PLANE), fields.blobs),
    "image": on((IMAGE,), fields.blobs),
    "particles": [particles.clumps],
}

RANDOM: dict[str, list[Rendering]] = {
    "series": [series.resonance] * 2,
    "field": on((LINE, PLANE), fields.mottle),
    "image": on((IMAGE,), fields.mottle),
}
"""Their own scatter could hide a planted border, so only smooth systems use them."""


def renderings(kind: str, observes: str) -> list[Rendering]:
    if kind == "smooth":
        return OF_DIALS[observes] + OF_COUNTS[observes] + RANDOM.get(observes, [])
    return (OF_COUNTS if kind == "count" else OF_DIALS)[observes]
