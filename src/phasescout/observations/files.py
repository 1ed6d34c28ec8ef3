"""Reading one run's measurement from a file, by its suffix."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from phasescout.base.errors import InputError
from phasescout.observations.formats import arrays, pictures, sound, tables, tiff, video
from phasescout.observations.forms import WHOLE
from phasescout.observations.kinds import SHAPES
from phasescout.observations.observation import Observation
from phasescout.tables.sources import TEXTS, WORKBOOKS

TABLES = TEXTS + WORKBOOKS
READERS: dict[str, Callable[[Path, str], Observation]] = {
    **dict.fromkeys(TABLES, tables.read),
    **dict.fromkeys((".npy", ".npz"), arrays.read_numpy),
    ".mat": arrays.read_matlab,
    **dict.fromkeys((".h5", ".hdf5"), arrays.read_hdf5),
    ".wav": sound.read,
    **dict.fromkeys((".tif", ".tiff"), tiff.read),
    **dict.fromkeys((".png", ".jpg", ".jpeg", ".bmp", ".gif", ".webp"), pictures.read),
    **dict.fromkeys((".mp4", ".mov", ".avi", ".mkv", ".webm"), video.read),
}


def read_observation(path: str | Path, kind: str) -> Observation:
    """What the file holds, for a study that observes `kind`. `as_observation` then checks it."""
    path = Path(path)
    suffix = path.suffix.lower()
    if not path.is_file():
        raise InputError(f"There is no file {path}. Check its name.")
    if suffix not in READERS:
        raise InputError(f"{path} cannot be read. Save it as one of {' '.join(READERS)}.")
    try:
        found = READERS[suffix](path, kind)
    except (InputError, ImportError):
        raise
    except (BlockingIOError, PermissionError) as error:
        raise InputError(
            f"{path} cannot be opened ({error.strerror}). Close it in other programs, and check its rights."
        ) from None
    except MemoryError:
        raise InputError(f"{path} does not fit into memory. Save a shorter or coarser measurement.") from None
    except Exception as error:  # Each library has errors of its own for a damaged file, and leaks others.
        cause = str(error).partition(". ")[0] or type(error).__name__
        raise InputError(
            f"{path} is damaged, or no {suffix} file of numbers ({cause}). Save it again."
        ) from error
    # The user's own features are handed a file's values as a plain array.
    return found if kind in SHAPES else replace(found, form=WHOLE)
