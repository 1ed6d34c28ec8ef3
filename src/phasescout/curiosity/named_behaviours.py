"""The kinds of behaviour that the paper names in each model."""

from phasescout.curiosity.behaviours import Behaviour

SYNCHRONISED, INCOHERENT = {Behaviour.SYNCHRONISED}, {Behaviour.INCOHERENT}
STABLE, BREATHING = {Behaviour.STABLE_CHIMERA}, {Behaviour.BREATHING_CHIMERA}
NAMED: dict[str, list[tuple[str, set[Behaviour], str, str]]] = {
    "uniform": [
        ("desynchronised", INCOHERENT, "1", "3"),
        ("intermediate", {Behaviour.PARTLY_SYNCHRONISED}, "3", "2"),
        ("synchronised", SYNCHRONISED, "2", "1"),
    ],
    "chimera": [
        ("synchronised", SYNCHRONISED, "", "1"),
        ("a chimera", STABLE | BREATHING, "", "4, 5"),
        ("a stable chimera", STABLE, "6", ""),
        ("a breathing chimera", BREATHING, "1", ""),
    ],
    "three_population": [
        ("synchronised", SYNCHRONISED, "6, 7", "1, 3"),
        ("a chimera", STABLE | BREATHING, "1, 9", "4, 8"),
        ("chiral", {Behaviour.CHIRAL}, "2, 8", "5, 7"),
        ("anti-aligned", {Behaviour.ANTI_ALIGNED}, "4", "2"),
        ("a chiral breather", {Behaviour.CHIRAL_BREATHER}, "3", "6"),
        ("chiral with a chimera", {Behaviour.CHIRAL_CHIMERA}, "5, 10", "9"),
    ],
}
"""Each kind, the test results that count as it, and its numbers in the paper under Ward and HDBSCAN."""
