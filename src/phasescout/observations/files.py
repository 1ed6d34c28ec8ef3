"""Reading one run's measurement from a table, a NumPy file or a picture."""

import zipfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from phasescout.base.arrays import Array
from phasescout.base.errors import InputError
from phasescout.observations.time_columns import without_clock
from phasescout.tables.layout import header_key
from phasescout.tables.reading import Table, read_table

TABLES = (".csv", ".tsv", ".txt", ".dat")
ARRAYS = (".npy", ".npz")
PICTURES = (".png", ".jpg", ".jpeg", ".tif", ".tiff", ".bmp", ".gif", ".webp")


@dataclass(frozen=True)
class Measurement:
    values: Array
    channels: list[str] | None = None
    """The names along the last axis, if the file gives them."""

    def in_order_of(self, channels: list[str] | None) -> Array:
        if channels is None or self.channels is None:
            return self.values
        key = str if set(self.channels) == set(channels) else header_key
        own, wanted = list(map(key, self.channels)), list(map(key, channels))
        if sorted(own) != sorted(wanted):
            raise InputError(
                f"it has the columns {', '.join(self.channels)}, but the study's other measurements have "
                f"{', '.join(channels)}. Check the file, or name its columns alike."
            )
        return self.values if own == wanted else self.values[..., [own.index(name) for name in wanted]]


def read_measurement(path: Path, kind: str) -> Measurement:
    """`kind` is what the study observes."""
    suffix = path.suffix.lower()
    if not path.is_file():
        raise InputError(f"There is no file {path}. Check its name.")
    if suffix in TABLES:
        return _from_table(read_table(path).without_remarks(), kind)
    if suffix not in ARRAYS + PICTURES:
        raise InputError(f"{path} cannot be read. Save it as one of {' '.join(TABLES + ARRAYS + PICTURES)}.")
    try:
        return Measurement(_array(path) if suffix in ARRAYS else _picture(path, kind))
    except InputError:
        raise
    except (OSError, ValueError, EOFError, SyntaxError, zipfile.BadZipFile) as error:
        cause = str(error).partition(". ")[0]
        raise InputError(
            f"{path} is damaged, or no {suffix} file of numbers ({cause}). Save it again."
        ) from None


def _array(path: Path) -> Array:
    with path.open("rb") as file:
        loaded = np.load(file, allow_pickle=False)
        if isinstance(loaded, np.ndarray):
            return loaded
        if len(loaded.files) != 1:
            raise InputError(f"{path} holds {len(loaded.files)} arrays. Save the measurement alone.")
        return loaded[loaded.files[0]]


def _picture(path: Path, kind: str) -> Array:
    """Brightness; a film's frames come first."""
    from PIL import Image, ImageOps, ImageSequence

    with Image.open(path) as picture:
        upright = (ImageOps.exif_transpose(frame) for frame in ImageSequence.Iterator(picture))
        frames = [np.asarray(frame.convert("F")) for frame in upright]
        is_film = len(frames) > 1 and picture.format != "MPO"  # a camera's JPEG may hold a thumbnail
    fitting = "field" if is_film else "image"
    if kind not in (fitting, "custom"):
        raise InputError(
            f"{path} is a {'film' if is_film else 'single picture'}, but the study observes {kind!r}. "
            f"Check the file, or start a study with --observes {fitting}."
        )
    return np.stack(frames) if is_film else frames[0]


def _from_table(table: Table, kind: str) -> Measurement:
    values = np.column_stack([_numbers_or_nan(table, column) for column in range(len(table.columns))])
    if kind == "image":
        return Measurement(values)
    if kind == "vector":
        if min(values.shape) > 1:
            raise InputError(
                f"{table.path} has several rows and columns. A vector is one row, or one column."
            )
        return Measurement(values.ravel(), table.header if table.header and len(values) == 1 else None)
    channels, values = without_clock(table.header, values, table.error)
    return Measurement(values, channels or None)


def _numbers_or_nan(table: Table, column: int) -> Array:
    """NaN where the instrument wrote it. An empty cell is more likely a slip, and is refused."""
    values = table.numbers(column, blank=np.nan)
    for row in np.flatnonzero(np.isnan(values)).tolist():
        if table.columns[column][row].strip().lower() != "nan":
            table.number(row, column)
    return values
