import numpy as np
import pandas as pd
import pytest

from phasescout.benchmarks.maps.overlap import matches, overlap, probes


@pytest.mark.parametrize(
    ("true", "found", "expected"),
    [
        pytest.param("aabb", "yyxx", 1, id="other names"),
        pytest.param("aaab", "xxxx", (3 / 4 + 0) / 2, id="a merge"),
        pytest.param("aaaabb", "xxxyzz", (3 / 4 + 1) / 2, id="a split"),
        pytest.param("aaaabb", "xxxyyy", (3 / 4 + 2 / 3) / 2, id="a misplaced boundary"),
        pytest.param("aaaaaaaabbbb", "xxxxxyyyxxxx", (3 / 8 + 4 / 9) / 2, id="not the largest cell first"),
        pytest.param(["a", None, "b"], "xxy", 1, id="an undecided probe"),
        pytest.param("aabb", pd.array([0, 0, None, None], "Int64"), 1 / 2, id="failure is no phase"),
        pytest.param("ab", [None, None], 0, id="nothing found"),
        pytest.param("a" * 199 + "b", "x" * 200, 199 / 200, id="a phase under one per cent"),
        pytest.param("a" * 99 + "b", "x" * 100, 99 / 200, id="a phase of one per cent"),
    ],
)
def test_overlap_is_as_computed_by_hand(true, found, expected):
    assert overlap(true, found) == pytest.approx(expected)


def test_matches_name_the_partner_of_each_true_phase():
    table = matches("aaabcc", [7, 7, 7, 7, 2, 2])
    assert table["found"].to_dict() == {"a": 7, "b": None, "c": 2}
    assert table["share"].tolist() == pytest.approx([3 / 6, 1 / 6, 2 / 6])


def test_probes_are_even_on_each_axis_own_scale():
    table = pd.DataFrame(probes({"rate": (1, 10_000, "log"), "states": (2, 5, "int"), "size": 8}))
    assert np.histogram(table["rate"], [1, 10, 100, 1000, 10_000])[0].tolist() == [256] * 4
    assert table["states"].value_counts().tolist() == [256] * 4
    assert (table["size"] == 8).all()
