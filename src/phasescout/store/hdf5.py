"""Named arrays in an HDF5 file that says what it is and what made it."""

import io
import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import h5py
import numpy as np
from numpy.typing import ArrayLike

from phasescout.base.arrays import Arrays
from phasescout.base.errors import InputError
from phasescout.store.files import replacing

FORMAT_VERSION = 1
REBUILD = "Delete it and run the same command again to rebuild it."
package_version = cache(lambda: version("phasescout"))


@dataclass(frozen=True)
class Stored:
    arrays: Arrays
    names: dict[str, list[str]]
    """The column names of those arrays that have them."""
    settings: dict[str, Any]
    seed: int

    def __getitem__(self, name: str) -> Any:
        return self.arrays[name]


def write(
    path: str | Path,
    kind: str,
    arrays: Mapping[str, ArrayLike],
    *,
    settings: Mapping[str, Any],
    seed: int,
    names: Mapping[str, Iterable[str]] | None = None,
) -> None:
    """Write the whole file once. It is built in memory, so a full disk is a plain `OSError`."""
    image = io.BytesIO()
    with h5py.File(image, "w") as file:
        file.attrs.update(
            kind=kind,
            format_version=FORMAT_VERSION,
            package_version=package_version(),
            settings=json.dumps(settings, sort_keys=True),
            seed=seed,
        )
        for name, values in arrays.items():
            array = np.asarray(values)
            file[name] = array.astype(h5py.string_dtype()) if array.dtype.kind in "UO" else array
        for name, columns in (names or {}).items():
            file[name].attrs["names"] = list(columns)
    with replacing(path) as scratch:
        scratch.write_bytes(image.getbuffer())


def read(path: str | Path, kind: str, only: Iterable[str] | None = None, remedy: str = REBUILD) -> Stored:
    """Read every dataset, or `only` some, from a file that `write` made with the same `kind`."""
    try:
        # Through a file object, HDF5 takes no lock, and does not clash with a handle that the user has open.
        with Path(path).open("rb") as handle, h5py.File(handle, "r") as file:
            if file.attrs.get("kind") != kind or "format_version" not in file.attrs:
                raise InputError(f"{path} is not a phasescout {kind} file. {remedy}")
            if file.attrs["format_version"] > FORMAT_VERSION:
                raise InputError(f"{path} was written by a newer phasescout. Upgrade phasescout to read it.")
            datasets = {name: file[name] for name in (_dataset_names(file) if only is None else only)}
            return Stored(
                arrays={name: _values(dataset) for name, dataset in datasets.items()},
                names={name: list(each.attrs["names"]) for name, each in datasets.items() if each.attrs},
                settings=json.loads(file.attrs["settings"]),
                seed=int(file.attrs["seed"]),
            )
    except (FileNotFoundError, PermissionError):
        raise
    except (OSError, KeyError, RuntimeError) as error:
        raise InputError(f"{path} is truncated, damaged or not an HDF5 file ({error}). {remedy}") from None


def _dataset_names(file: h5py.File) -> list[str]:
    names: list[str] = []
    file.visititems(lambda name, item: names.append(name) if isinstance(item, h5py.Dataset) else None)
    return names


def _values(dataset: h5py.Dataset) -> Any:
    return np.asarray(dataset.asstr()[()] if h5py.check_string_dtype(dataset.dtype) else dataset[()])
