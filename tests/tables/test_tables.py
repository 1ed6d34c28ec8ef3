import csv

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from phasescout.base.errors import InputError
from phasescout.tables.claims import Claim, write_claims
from phasescout.tables.numerals import parse_number
from phasescout.tables.reading import read_table
from phasescout.tables.writing import write_spreadsheet, write_table

VALUES = [[0, 0.5], [1, -1234.25], [2, 0.003]]


@pytest.fixture
def saved(tmp_path):
    def save(text):
        path = tmp_path / "table.csv"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return save


HEADED = [
    "run id,level\n0,0.5\n1,-1234.25\n2,0.003\n",
    "\ufeffRun_ID , LEVEL\r\n0, 0.5\r\n\r\n1, −1234.25\r\n,\r\n2, 3e-3",
    "run id;level\r0;0,5\r1;-1.234,25\r2;0,003\r",
    "sep=;\nrun id;level;;\n0;50%;;\n1;-1 234,25;;\n2;3,0E-03;;\n",
    'Monday, second try,\nOperator,Ann\n\nrun id,level\n0,"0,5"\n1,"-1234,25"\n2,"0,003"\n',
    'run id\tlevel\n0\t.5\n# lamp changed\n1\t"-1,234.25"\n2\t0.003\n',
    "run id,level\n,[mV]\n0,0.5\n1,-1234.25\n2,0.003\n",
    "# run_id level\n  0   0.5\n  1   -1234.25\n  2   0.003\n",
]


@pytest.mark.parametrize("text", HEADED)
@pytest.mark.parametrize("columns", [(), ("level", "run id")])
def test_files_as_people_save_them(saved, text, columns):
    table = read_table(saved(text), columns)
    assert table.matrix().tolist() == VALUES
    assert table.integers("run id").tolist() == [0, 1, 2]
    assert "Level" in table


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("0,0.5\n1,-1234.25\n2,0.003\n", VALUES),
        ("My run\n\n0;0,5\n1;-1234,25\n2;0,003\n", VALUES),
        ("0 0,5\n1 -1234,25\n2 0,003\n", VALUES),
        ("0.5\n1.234\n", [[0.5], [1.234]]),
        ("0,05\n1,25\n", [[0.05], [1.25]]),
        ("0,5\n1\n", [[0.5], [1]]),
        ("1,2,3\n4,5,6\n", [[1, 2, 3], [4, 5, 6]]),
        ("sep=;\n0,5\n1,7\n", [[0.5], [1.7]]),
        ("sep=,\n0,5\n1,7\n", [[0, 5], [1, 7]]),
        ("0,\n1,2.5\n#N/A,3.5\n", [[0, np.nan], [1, 2.5], [np.nan, 3.5]]),
    ],
)
def test_no_header_loses_no_row(saved, text, values):
    table = read_table(saved(text))
    assert table.header == []
    np.testing.assert_array_equal(table.matrix(blank=np.nan), values)


@pytest.mark.parametrize("columns", [(), ("level",)])
def test_a_header_tells_one_column_from_two(saved, columns):
    assert read_table(saved("level\n0,5\n1,7\n"), columns).matrix().tolist() == [[0.5], [1.7]]
    assert read_table(saved("t,level\n0,5\n1,7\n"), columns).matrix().tolist() == [[0, 5], [1, 7]]


def test_numbers_can_be_names(saved):
    table = read_table(saved("time,400,410,remark\n0,0.5,nan,lamp on\n1,0.25,nan,\n"))
    assert table.header == ["time", "400", "410", "remark"]
    assert table.numbers("400").tolist() == [0.5, 0.25]


def test_other_cells_settle_a_doubtful_number(saved):
    assert read_table(saved("a;b\n1,234;0,5\n1.234;2\n")).numbers("a").tolist() == [1.234, 1234]
    assert read_table(saved('a,b\n"1,234",0.5\n')).numbers("a").tolist() == [1234]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a;b\n1;2\n\n2;1,234\n", r"line 4: in column 'b', '1,234' could mean 1.234 or 1234. Write 1.2340"),
        ("a;b\n1;1.234\n", "line 2.*could mean"),
        ('a,b\n1,"1,234"\n', "line 2.*could mean"),
        ("0,5\n1,7\n", "line 1.*one number or several columns"),
        ("Run 5\n0,12\n1,15\n2,17\n", "line 2.*one number or several columns"),
        ("x\n0.O\n2\n3\n", "line 2.*'0.O' is not a number"),
        ("0,1,2\n0.5,0.25,0.1\n", "line 1.*header or data"),
        ("a,b\n1,0.5\n2,0,5\n3,1\n4,1\n", "line 3: 3 cells.*'0,5'"),
        ("a,b\n1,0,5\n2,0,5\n", "line 1.*2 names.*3 cells"),
        ("a,b\n1,0.5\n2,high\n", "line 3.*'high' is not a number"),
        ("a,b\nnone yet,1.5\n1.0,2.5\n2,3\n", "line 2.*'none yet' is not a number"),
        ("0.O,1.5\n1.0,2.5\n", "line 1.*'0.O' is not a number"),
        ("a,b\n1,0.5\n2\n", "line 3: column 'b' has no value"),
        ('a,b\n1,"0.5\n2,1\n', "line 2.*quotes"),
        ('a,b,c\n0,1,\n1,2,"warm\n2,3,"cold"\n', "line 3.*quotes"),
        ("a,b\n", "no rows"),
        ("\n \n", "is empty"),
        (b"a,b\n1,\0\0\0", "not text"),
    ],
)
def test_refusals_name_line_value_and_fix(saved, text, message):
    with pytest.raises(InputError, match=message):
        read_table(saved(text)).matrix()


def test_columns_that_are_absent_doubled_or_not_whole(saved, tmp_path):
    with pytest.raises(InputError, match="line 2: there is no column named 'score'"):
        read_table(saved("Title\ncluster,scroe\n1,1\n"), ["cluster", "score"])
    with pytest.raises(InputError, match="2 columns named 'a'"):
        read_table(saved("a,a\n1,2\n")).numbers("a")
    with pytest.raises(InputError, match=r"line 2.*whole number"):
        read_table(saved("a\n1.5\n")).integers("a")
    with pytest.raises(InputError, match="cannot be read"):
        read_table(tmp_path / "absent.csv")


def test_names_that_differ_only_in_case_stay_apart(saved):
    table = read_table(saved("k,K\n1,2\n"), ["K", "k"])
    assert (table.numbers("k")[0], table.numbers("K")[0]) == (1, 2)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(st.tuples(st.text("=+-@#'\" \t\r\n,;|aβ1."), st.floats(allow_nan=False)), min_size=1, max_size=5)
)
def test_what_is_written_reads_back_and_is_no_formula(tmp_path_factory, rows):
    path = tmp_path_factory.getbasetemp() / "written.csv"
    notes, values = zip(*rows, strict=True)
    write_spreadsheet(path, {"=note": notes, "value": values})
    table = read_table(path, ["=note", "value"])
    assert table.text("=note") == list(notes)
    assert table.numbers("value").tolist() == list(values)
    with path.open(encoding="utf-8-sig", newline="") as file:
        assert not any(row[0].lstrip().startswith(tuple("=+-@")) for row in csv.reader(file))


def test_pandas_reads_back_its_frame(tmp_path):
    frame = pd.DataFrame({"id": [1, 2], "β": [-0.1, np.nan], "kind": ["a, b", "c"], "ok": [True, False]})
    write_spreadsheet(tmp_path / "frame.csv", frame)
    pd.testing.assert_frame_equal(pd.read_csv(tmp_path / "frame.csv"), frame)


def test_a_failed_write_keeps_the_old_file(saved):
    path = saved("a\n1\n")
    with pytest.raises(ValueError, match="same length"):
        write_spreadsheet(path, {"a": [1, 2], "b": [1]})
    assert path.read_text() == "a\n1\n"


@settings(max_examples=100, derandomize=True)
@given(st.floats(-1e9, 1e9))
def test_numbers_as_python_formats_them(value):
    english = f"{value:,.2f}"
    assert parse_number(english, None) == round(value, 2)
    assert parse_number(english.translate(str.maketrans(",.", ".,")), None) == round(value, 2)


def test_the_workflows_tables_keep_their_bytes(tmp_path):
    path = tmp_path / "table.csv"
    write_table(path, pd.DataFrame({"β": [1 / 3, np.nan], "n": [-1, 2], "name": ["-a, b", "c"]}))
    assert path.read_bytes().decode() == 'β,n,name\n0.3333333333,-1,"-a, b"\n,2,c\n'
    write_claims(path, [Claim("curiosity", 'Fig. 2: "a", b', "", "-1 ± 2", True)])
    assert path.read_bytes().decode() == (
        'paper,claim,published,measured,verdict\ncuriosity,"Fig. 2: ""a"", b",,-1 ± 2,reproduced\n'
    )


@pytest.mark.parametrize("text", HEADED)
def test_a_large_file_is_read_like_a_small_one(saved, monkeypatch, text):
    for limit in ("sources.LARGE", "sources.HEAD", "rows.LARGE"):
        monkeypatch.setattr(f"phasescout.tables.{limit}", 1)
    assert read_table(saved(text)).matrix().tolist() == VALUES


def test_a_slip_far_down_a_large_file_is_located(saved):
    rows = "0.123456789012345,0.123456789012345\n" * 240_000
    with pytest.raises(InputError, match=r"line 240003: in column 'µ', '1.O' is not a number"):
        read_table(saved(f"Title\na,µ\n{rows}2,1.O\n3,4\n")).numbers("µ")
