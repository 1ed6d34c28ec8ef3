"""The tables of numbers behind the figures."""

from pathlib import Path

from pandas import DataFrame

from phasescout.store.files import replacing


def write_table(path: str | Path, table: DataFrame) -> None:
    with replacing(path) as scratch:
        table.to_csv(scratch, index=False, float_format="%.10g", lineterminator="\n")
