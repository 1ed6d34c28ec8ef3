"""The tables of numbers behind the figures."""

from collections.abc import Mapping
from pathlib import Path

from pandas import DataFrame

from phasescout.store.files import replacing


def write_table(path: str | Path, table: DataFrame) -> None:
    with replacing(path) as scratch:
        table.to_csv(scratch, index=False, float_format="%.10g", lineterminator="\n")


def write_tables(paths: Mapping[str, str], tables: Mapping[str, DataFrame]) -> None:
    """Each table to the path of the same name."""
    for name, table in tables.items():
        write_table(paths[name], table)
