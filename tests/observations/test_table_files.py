"""Tables as instruments, programs and people save them. Each holds the same signal."""

from datetime import datetime, timedelta

import numpy as np
import openpyxl
import pandas as pd
import pytest

from phasescout import InputError
from phasescout.observations.files import READERS, read_observation
from phasescout.observations.matching import matched
from phasescout.observations.objects import as_observation

COUNT = np.arange(60)
SIGNAL = np.round(np.cos(COUNT / 3), 4)
TIMES = COUNT / 500


def rows(pattern, times=TIMES):
    return "".join(pattern.format(n=n, t=t, x=x) + "\n" for n, t, x in zip(COUNT, times, SIGNAL, strict=True))


@pytest.fixture
def read(tmp_path):
    def read(text, kind="series", encoding="utf-8"):
        (tmp_path / "trace.CSV").write_bytes(text.encode(encoding))
        return read_observation(tmp_path / "trace.CSV", kind)

    return read


def with_panel(text):
    panel = ["Record Length,60,Points", "Sample Interval,2e-3,s", ",,", "Source,CH2,", "Probe Atten,10,"]
    panel += [",,"] * (len(COUNT) - len(panel))
    return "".join(f"{side},{line},\n" for side, line in zip(panel, text.splitlines(), strict=True))


STAMPS = [datetime(2024, 12, 31, 23, 59, 59, 950_000) + timedelta(seconds=time) for time in TIMES]
EXPORTS = {
    "plain": ("time,x\n" + rows("{t},{x}"), "x", ""),
    "no header": (rows("{t:.3e} {x:.5e}"), None, ""),
    "index of pandas": (",t,x\n" + rows("{n},{t},{x}"), "x", ""),
    "unit in the name": ("Zeit [µs];x\n" + rows("{t};{x}").replace(".", ","), "x", "µs"),
    "row of units": ("Time,Probe\n(ms),(mV)\n\n" + rows("{t},{x}"), "Probe (mV)", "ms"),
    "dashes for units": ("t,x\n-,-\n" + rows("{t},{x}"), "x", ""),
    "month by name": ("when;x\n" + rows("{t:%b %d, %Y %H:%M:%S.%f};{x}", STAMPS), "x", "s"),
    "any unit beside seconds": ("Time,Flow\ns,l/min\n" + rows("{t},{x}"), "Flow (l/min)", "s"),
    "settings as names": ("CH1,t0 =0.0,tInc = 2e-3,\n" + rows("{x},,"), "CH1", "s"),
    "stamps and no header": (rows("{t:%Y-%m-%d %H:%M:%S.%f},{x}", STAMPS), None, "s"),
    "stamps between spaces": (rows("{t:%Y-%m-%d %H:%M:%S.%f} {x}", STAMPS), None, "s"),
    "one date throughout": ("day,t,x,picture\n" + rows("2024-05-01,{t},{x},{n}.png"), "x", ""),
    "numbered channel": ("x-axis,3\nsecond,Volt\n" + rows("{t:+.4E},{x:+.4E}"), "3 (V)", "s"),
    "units in cells": ("time,x\n" + rows("{t} s,{x} mbar"), "x (mbar)", "s"),
    "increment": ("X,CH2,Start,Increment,\nSequence,Volt,0,2e-3\n" + rows("{n},{x},"), "CH2 (V)", "s"),
    "rate": ("Logger,7\nSample rate,0.5 kHz\n\nx\n" + rows("{x}"), "x", "s"),
    "rate and no header": ("Logger,7\nSample rate,500\n" + rows("{x}"), None, "s"),
    "interval in a comment": ("# sample interval = 0.002 ms\n" + rows("{x}"), None, "ms"),
    "preamble": ("Model,Z9\nHorizontal Units,ms\nSample Interval,2e-3\nX,A\n" + rows("{t},{x}"), "A", "ms"),
    "side panel": (with_panel(rows("{t:12.6f},{x:9.4f}")), None, "s"),
    "ISO stamps": ("when,x\n" + rows("{t:%Y-%m-%dT%H:%M:%S.%f}+01:00,{x}", STAMPS), "x", "s"),
    "date, then time": ("Tag;Uhr;x\n" + rows("{t:%d.%m.%Y;%H:%M:%S,%f};{x}", STAMPS), "x", "s"),
    "month first": ("when,x\n" + rows("{t:%m/%d/%Y %H:%M:%S.%f},{x}", STAMPS), "x", "s"),
    "past midnight": ("when\tx\n" + rows("{t:%H:%M:%S.%f}\t{x}", STAMPS), "x", "s"),
}


@pytest.mark.parametrize("export", EXPORTS)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_an_export_gives_the_signal_at_its_times(read, export, line_end):
    text, name, unit = EXPORTS[export]
    found = read(text.replace("\n", line_end))
    np.testing.assert_array_equal(found.values, SIGNAL[:, None])
    np.testing.assert_allclose(found.times, TIMES, atol=1e-12)
    assert (found.names, found.time_unit) == (name and (name,), unit)


def test_a_start_in_the_header_is_the_first_time(read):
    found = read("X,CH1,Start,Increment\nSequence,Volt,-0.06,2e-3\n" + rows("{n},{x}"))
    np.testing.assert_allclose(found.times, TIMES - 0.06)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["µ", "ü", "T (°C)", "Größe – €"])
def test_one_letter_outside_ascii(read, encoding, name):
    assert read(f"{name}\n1\n2\n", encoding=encoding).names == (name,)


@pytest.mark.parametrize("name", ["电压甲", "сигнал", "Ã©x", "β ✅"])
def test_any_script_in_utf8(read, name):
    assert read(f"t,{name}\n0,1\n1,2\n").names == (name,)


@pytest.mark.parametrize(
    ("ending", "note"),
    [
        ("End of data\n", "End of data"),
        ("\nMean,0.01\nSaved by Z9, version 2, today\n", "Mean,0.01"),
        ("0.12", "cut short"),
        ("0.120,", "cut short"),
        ("0.120,-4.08", "cut short"),
        ("0.120,-4.0810e-0", "cut short"),
    ],
)
def test_what_follows_the_rows_is_left_out_and_told(read, ending, note):
    found = read("time,x\n" + rows("{t:.3f},{x:.4e}") + ending)
    np.testing.assert_array_equal(found.values[:, 0], SIGNAL)
    assert note in found.notes[0]


@pytest.mark.parametrize("pattern", ["{t},{x}", "{t},{x:.4e}"])
def test_a_whole_last_row_needs_no_line_end(read, pattern):
    found = read("time,x\n" + rows(pattern).strip())
    assert (len(found), found.notes) == (60, ())


@pytest.mark.parametrize("code", ["9.9e37", "-9.90000E+37", "9.91e37", "OVLD"])
def test_an_overload_is_a_lost_sample(read, code):
    lines = ["x", *map(str, SIGNAL)]
    lines[8] = code
    found = read("\n".join(lines) + "\n")
    np.testing.assert_array_equal(found.values[:, 0], np.delete(SIGNAL, 7))
    np.testing.assert_array_equal(found.times, np.delete(COUNT, 7))
    assert "1 of 60" in found.notes[0]
    lines[9:20] = [code] * 11
    with pytest.raises(InputError, match="12 of 60 samples are overloads"):
        read("\n".join(lines) + "\n")


def test_a_meter_that_changes_its_range(read):
    found = read("U\n950 mV\n1.02 V\n1.5 kV\n")
    assert found.names == ("U (V)",)
    np.testing.assert_allclose(found.values[:, 0], [0.95, 1.02, 1500])


def test_no_column_is_left_out_in_silence(read):
    found = read("t,x,valve,remark\n0,1,open,\n1,3,shut,10 ml\n2,2,open,\n")
    assert found.values.tolist() == [[1], [3], [2]]
    assert "'valve'" in found.notes[0] and "'remark'" in found.notes[1]


@pytest.mark.parametrize(
    "text",
    [
        "1.0,5\n3,6\n2,4\n",
        "x,T\n1,5\n3,6\n2,4\n",
        "T;X\n5,0;1,0\n6,0;3,0\n4,0;2,0\n",
        "time,x,T\n2,2,4\n1,3,6\n0,1,5\n",
        ",t,x,T\n0,0.0,1,5\n1,0.5,3,6\n2,1.0,2,4\n",
        "T (K),x\n5,1\n6,3\n4,2\n",
    ],
)
def test_columns_are_matched_by_name(read, text):
    assert matched(read(text), ["x", "T"]).values.tolist() == [[1, 5], [3, 6], [2, 4]]


def test_a_models_dict_is_still_given_back_as_it_was_returned():
    found = matched(as_observation({"b": SIGNAL, "a": -SIGNAL}, "series"), ["a", "b"])
    np.testing.assert_array_equal(found.values, np.c_[-SIGNAL, SIGNAL])
    np.testing.assert_equal(found.as_returned(), {"b": SIGNAL, "a": -SIGNAL})


def test_units_are_converted_to_the_studys_or_refused(read):
    found = read("t (ms),U (mV)\n0,500\n2,250\n4,125\n")
    converted = matched(found, ["U (V)"], "s")
    assert (converted.values[:, 0].tolist(), converted.times.tolist()) == (
        [0.5, 0.25, 0.125],
        [0, 0.002, 0.004],
    )
    for names in (["U (A)"], ["I (mV)"], ["U", "I"]):
        with pytest.raises(InputError, match="name its columns alike"):
            matched(found, names)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x,y\n1,5\n3,\n", "line 3: column 'y' has no value"),
        ("x,y\n1,5\n3,6O\n2,4\n", "line 3.*'6O' is not a number"),
        ("x,y\n1,5\n2,4\n3O,6\n", "line 4.*'3O' is not a number"),
        ("x,y\n1,5 V\n3,6 A\n2,4 V\n1,2 V\n", "line 3.*'6 A' is not a number of V"),
        ("x,y\n1,\n3,\n2,\n4,7\n5,\n", "line 2: column 'y' has no value"),
        ("day,x\n01/02/2024,1\n01/03/2024,2\n", "line 3.*day or its month"),
        ("day,x\n2024-01-02,1\nlater,2\n2024-01-04,2\n", "line 3: 'later' is not a time"),
        ("x,z\n1,(1+2j)\n2,(2+1j)\n", "line 2: in column 'z'"),
        ("time,z\n1,high\n2,low\n", "line 2: in column 'z'"),
        ("at,x\n2024-10-27 02:30,1\n2024-10-27 02:50,2\n2024-10-27 02:10,1\n", "line 4: the clock goes back"),
        ("a,b\nsome,words\n", "is not a number"),
    ],
)
def test_a_slip_is_located(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_nan_from_an_instrument_is_kept_so_that_the_run_fails(read):
    assert np.isnan(read("x\n1\nNaN\n2\n").values[1, 0])


def test_rows_too_long_to_be_one_cell(read):
    assert read((",".join(["0.123456789012345678901234567890"] * 4200) + "\n") * 2, "image").values.shape == (
        2,
        4200,
    )


def test_other_kinds_in_a_table(read):
    assert read("1.0,2.0\n", "vector").values.tolist() == read("1\n2\n", "vector").values.tolist() == [1, 2]
    with pytest.raises(InputError, match="one row, or one column"):
        read("a,b\n1,2\n3,4\n", "vector")
    assert read("a,b\n0.1,0.2\n0.3,\n", "events").values.tolist() == [[0.1, 0], [0.2, 1], [0.3, 0]]
    assert read("time,cell\n0.1,b\n0.3,a\n", "events").values.tolist() == [[0.1, 1], [0.3, 0]]
    assert read("spiral\n", "label").values == "spiral"
    own = read("ramp,x\n" + rows("{t},{x}"), "custom").as_returned()
    np.testing.assert_array_equal(own, np.c_[TIMES, SIGNAL])


def test_a_workbook_with_dates_and_a_second_worksheet(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Operator", "Ann"])
    sheet = book.create_sheet("trace")
    for row in [["Run 3"], [], ["when", "x", "y"]]:
        sheet.append(row)
    for second in range(3):
        sheet.append([datetime(2024, 5, 1, 9, 0, second), 1.234 + second, "0,5"])
    book.save(tmp_path / "run.xlsx")
    found = read_observation(tmp_path / "run.xlsx", "series")
    np.testing.assert_allclose(found.values, [[1.234, 0.5], [2.234, 0.5], [3.234, 0.5]])
    assert (found.times.tolist(), found.time_unit, found.names) == ([0, 1, 2], "s", ("x", "y"))
    assert "'Sheet' was left out" in found.notes[0]


def test_every_digit_that_pandas_writes_is_read_back(tmp_path):
    values = np.random.default_rng(0).normal(size=(2000, 2)) * 10.0 ** np.array([-9, 5])
    for options in ({}, {"sep": ";", "decimal": ","}):
        pd.DataFrame(values, columns=["x", "y"]).to_csv(tmp_path / "run.csv", index=False, **options)
        np.testing.assert_array_equal(read_observation(tmp_path / "run.csv", "series").values, values)


@pytest.mark.parametrize("suffix", READERS)
@pytest.mark.parametrize("content", [b"", b"PK\x03\x04\0\0"])
def test_a_file_that_is_not_what_its_name_says(tmp_path, suffix, content):
    (tmp_path / f"run{suffix}").write_bytes(content)
    with pytest.raises(InputError, match=f"run{suffix}"):
        read_observation(tmp_path / f"run{suffix}", "field")
