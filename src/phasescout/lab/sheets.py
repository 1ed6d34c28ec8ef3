"""The sheet of settings: written for the bench, and read back when it has been filled in."""

import math
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from pathlib import Path
from typing import Any

import numpy as np

from phasescout.base.errors import InputError
from phasescout.lab.reports import Report, collected
from phasescout.observations.forms import WHOLE
from phasescout.observations.observation import Observation
from phasescout.space.axes import Choice, Linear, Log, is_number
from phasescout.study.runs import Run
from phasescout.study.study import Study
from phasescout.tables.layout import header_key
from phasescout.tables.numerals import is_missing, is_numeral
from phasescout.tables.reading import Table, read_table
from phasescout.tables.writing import write_spreadsheet

OWN_COLUMNS = ("id", "file", "failed", "notes")
LABEL_COLUMNS = ("label", "phase")
NO = re.compile(r"(?i)no?|false|0([.,]0)?|ok|okay|good|fine|pass(ed)?|success|not failed|-+")
YES = re.compile(r"(?i)y(es)?|true|1([.,]0)?|x|fail(ed|ure)?")
DOUBT = re.compile(r"(?i)(maybe|perhaps|unsure|not sure|unknown|tbd|todo|pending)\b.*|.*\?")
REASON = re.compile(r"(?i)(?!(no|not|none|all|ok)\b)\S+\s.+|bad|error|broken?|aborted|crashed")
"""Beside a measurement, other words may as well mean that all went well: "nein", "clean", "no problem"."""
FULL_WIDTH = re.compile(r"[\uff01-\uff5e]")
DIGITS = 6
MOST_ROUNDING = 0.05
"""The share of its range by which a setting may have been rounded, and still be the one asked for."""


def check_names(study: Study) -> None:
    for name in [*study.space.axes, *study.space.fixed]:
        if header_key(name) in OWN_COLUMNS or header_key(name) == study.kind == "label":
            raise InputError(f"A sheet has its own column {header_key(name)}. Rename the parameter {name}.")


def write_sheet(path: Path, study: Study, runs: Sequence[Run]) -> None:
    columns: dict[str, list[Any]] = {"id": [run.id for run in runs]}
    for name in runs[0].parameters:
        columns[name] = [_shown(run.parameters[name], study.space.axes.get(name)) for run in runs]
    measured = {"vector": study.channels or [], "label": ["label"]}.get(study.kind, [])
    write_spreadsheet(path, columns | {name: [""] * len(runs) for name in (*measured, *OWN_COLUMNS[1:])})


def read_sheet(path: Path, study: Study, imported: bool = False) -> list[Report]:
    """A report for each row that is filled in. If `imported`, a row that is no run's becomes a new run."""
    check_names(study)
    sheet = Sheet(read_table(path, study.space.names if imported else ["id"]), study)
    reports = collected(range(len(sheet.table)), lambda row: sheet.report(row, imported))
    return [report for report in reports if report]


def _shown(value: Any, axis: Any) -> Any:
    """Enough digits to place the value within a millionth of its range."""
    if not isinstance(axis, Linear | Log):
        return value if is_number(value) else str(value)
    extra = math.log10(max(1.0, abs(value) / (axis.high - axis.low)))
    return float(f"{value:.{DIGITS + math.ceil(extra)}g}")


class Sheet:
    def __init__(self, table: Table, study: Study) -> None:
        self.table, self.study = table, study
        names = [*study.space.axes, *study.space.fixed]
        keys = [header_key(name) for name in names]
        # Only where two parameters differ in nothing but case must the header have it right.
        self.settings = {
            name: table.text(name)
            for name, key in zip(names, keys, strict=True)
            if name in table.header or (name in table and keys.count(key) == 1)
        }
        self.cells = {name: table.text(name) if name in table else [""] * len(table) for name in OWN_COLUMNS}
        self.labels = self._labels() if study.kind == "label" else [""] * len(table)
        taken = {*OWN_COLUMNS, *map(header_key, self.settings)}
        self.measured = [
            column
            for column, name in enumerate(table.header)
            if name and header_key(name) not in taken and self._holds_numbers(column)
        ]

    def report(self, row: int, imported: bool) -> Report | None:
        place = f"{self.table.path}, line {self.table.lines[row]}"
        report = self._filled_in(row, Report(place))
        if report is None:
            return None
        try:
            return replace(report, run=self._run(row).id)
        except InputError:
            if not imported:
                raise
        parameters = {name: self._setting(row, name) for name in self.settings}
        for name, value in self.study.space.fixed.items():
            if name in parameters and not _agrees(parameters[name], value, None):
                raise self.table.error(
                    row, f"{name} is {parameters[name]}, but the study fixes it at {value}."
                )
        return replace(report, parameters=parameters)

    def _run(self, row: int) -> Run:
        if not self.cells["id"][row]:
            raise self.table.error(row, "the id is empty. Fill it in, or use `phasescout import`.")
        number = self.table.number(row, "id")
        try:
            run = self.study.run(self.study.known(int(number) if number.is_integer() else number))
        except InputError as error:
            raise self.table.error(row, str(error)) from None
        self._check_settings(row, run)
        return run

    def _filled_in(self, row: int, report: Report) -> Report | None:
        file, failed = self.cells["file"][row], self.cells["failed"][row]
        label = self.labels[row]
        has_numbers = any(self.table.cells(column)[row].strip() for column in self.measured)
        is_fine = is_missing(failed) or NO.fullmatch(failed)
        if YES.fullmatch(failed) or (is_fine and "failed" in (file.lower(), label.lower())):
            return replace(report, reason="marked as failed")
        if not is_fine:
            has_measurement = has_numbers or label or not (is_missing(file) or file.lower() == "failed")
            if DOUBT.fullmatch(failed) or (has_measurement and not REASON.fullmatch(failed)):
                raise self.table.error(
                    row,
                    f"{failed!r} under failed leaves it unclear whether the run failed. "
                    f'If it did, write "yes: {failed.rstrip("?")}"; if not, move the remark to notes.',
                )
            return replace(report, reason=re.sub(r"(?i)^yes\s*[:,]\s*(?=\S)", "", failed))
        if not is_missing(file):
            return replace(report, source=Path(self.table.path).parent / file.replace("\\", "/"))
        if DOUBT.fullmatch(label):
            raise self.table.error(
                row,
                f"the label {label!r} is in doubt. Give a word, or leave it empty and move this to notes.",
            )
        if label:
            return replace(report, source=Observation(np.array(label)))
        if not has_numbers or self.study.kind == "label":
            return None
        names = [self.table.header[column] for column in self.measured]
        if self.study.kind != "vector":
            raise self.table.error(
                row,
                f"there are numbers under {', '.join(names)}, but the study observes {self.study.kind!r}, "
                "so it needs a measurement's name under file. For numbers in the sheet, start a study "
                "with --observes vector.",
            )
        values = [self._measured(row, column) for column in self.measured]
        return replace(report, source=Observation(np.array(values), names=tuple(names), form=WHOLE))

    def _labels(self) -> list[str]:
        """The word "none" is a label here, as beside "gel"."""
        if not (headers := [name for name in LABEL_COLUMNS if name in self.table]):
            raise InputError(f'{self.table.path} has no column "label". Add it, with a word for each run.')
        cells = map(_as_word, self.table.text(headers[0]))
        return ["" if is_missing(cell) and cell.lower() != "none" else cell for cell in cells]

    def _measured(self, row: int, column: int) -> float:
        is_nan = self.table.cells(column)[row].strip().lower() == "nan"
        return self.table.number(row, column, np.nan if is_nan else None)

    def _holds_numbers(self, column: int) -> bool:
        return any(map(is_numeral, self.table.cells(column)))

    def _setting(self, row: int, name: str) -> Any:
        axis, text = self.study.space.axes.get(name), self.settings[name][row]
        values = axis.values if isinstance(axis, Choice) else [] if axis else [self.study.space.fixed[name]]
        words = [value for value in values if not is_number(value)]
        exact = [value for value in words if str(value) == text]
        if alike := exact or [value for value in words if str(value).casefold() == text.casefold()]:
            return alike[0]
        return text if values and not is_numeral(text) else self.table.number(row, name)

    def _check_settings(self, row: int, run: Run) -> None:
        """Catches a mistyped id, one column sorted alone, and the sheet of another study."""
        for name, cells in self.settings.items():
            asked, axis = run.parameters[name], self.study.space.axes.get(name)
            if cells[row] and not _agrees(self._setting(row, name), asked, axis):
                raise self.table.error(
                    row,
                    f"{name} is {cells[row]}, but run {run.id} asked for {_shown(asked, axis)}. "
                    "Check the id. If it really was measured at other settings, use `phasescout import`.",
                )


def _as_word(cell: str) -> str:
    """Without a closing stop or comma, and in plain letters where the keyboard gave full-width ones."""
    plain = FULL_WIDTH.sub(lambda letter: unicodedata.normalize("NFKC", letter[0]), cell)
    return plain.rstrip(".,; ")


def _agrees(typed: Any, asked: Any, axis: Any) -> bool:
    """A spreadsheet saves numbers as it shows them, rounded."""
    if not (is_number(typed) and is_number(asked) and math.isfinite(typed)):
        return bool(typed == asked)
    if not isinstance(axis, Linear | Log):
        return math.isclose(typed, asked, rel_tol=1e-6 if isinstance(asked, float) else 0.0)
    last_digit = 10.0 ** int(Decimal(repr(typed)).normalize().as_tuple().exponent)
    rounding = min(0.55 * last_digit, MOST_ROUNDING * (axis.high - axis.low))
    return abs(typed - asked) <= rounding + abs(_shown(asked, axis) - asked) + 1e-12 * abs(asked)
