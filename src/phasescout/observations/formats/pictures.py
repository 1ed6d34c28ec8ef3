"""PNG, JPEG, GIF, BMP and WebP: one picture, or the frames of an animation."""

import warnings
from pathlib import Path
from typing import Any

import numpy as np

from phasescout.base.arrays import Array
from phasescout.observations.formats import frames
from phasescout.observations.observation import Observation

ORIENTATION = 274
"""The tag of TIFF and Exif that says which way up the pixels are stored."""
GREY_MODES = ("L", "I", "I;16", "F")


def read(path: Path, kind: str) -> Observation:
    from PIL import Image, ImageSequence

    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            picture = Image.open(path)
    except Image.DecompressionBombError:
        raise frames.too_large(path) from None
    with picture:
        pixels = picture.width * picture.height
        frames.check_size(path, pixels)
        # A camera's JPEG may hold a thumbnail as a second frame.
        count = 1 if picture.format == "MPO" else getattr(picture, "n_frames", 1)
        frames.check_size(path, pixels, pixels * count)
        frames.check_kind(path, kind, count > 1)
        scale = _colour_scale(picture)
        if count == 1:
            values, notes = _still(picture, path, scale)
            return Observation(upright(values, picture.getexif().get(ORIENTATION, 1), 0), notes=notes)
        shown = [
            (_colours(frame), frame.info.get("duration", 0)) for frame in ImageSequence.Iterator(picture)
        ]
    colours, durations = map(np.array, zip(*shown, strict=True))
    values, notes = _on_scale(colours, scale)
    if not durations[:-1].all():
        return Observation(values, notes=notes)
    return Observation(values, (np.cumsum(durations) - durations) / 1000, time_unit="s", notes=notes)


def upright(values: Array, orientation: int, first: int) -> Array:
    """As the picture is meant to be seen. Its rows and columns are the axes `first` and the next."""
    if orientation in (5, 6, 7, 8):
        values = values.swapaxes(first, first + 1)
    flips = {2: (1,), 3: (0, 1), 4: (0,), 6: (1,), 7: (0, 1), 8: (0,)}.get(orientation, ())
    return np.flip(values, tuple(first + axis for axis in flips))


def _colours(frame: Any) -> Array:
    return np.asarray(frame)[..., None] if frame.mode == "I;16" else np.asarray(frame.convert("RGB"))


def _colour_scale(picture: Any) -> Array | None:
    if picture.mode != "P":
        return None
    palette = np.reshape(picture.getpalette(), (-1, 3))
    return palette if frames.is_colour_scale(palette) else None


def _still(picture: Any, path: Path, scale: Array | None) -> tuple[Array, tuple[str, ...]]:
    if scale is not None or picture.mode in GREY_MODES:
        return np.asarray(picture), ()
    if picture.format == "PNG" and picture.mode in ("RGB", "RGBA"):
        from imagecodecs import png_decode  # Pillow cuts 16-bit colour to 8 bits.

        return frames.brightness(png_decode(path.read_bytes()))
    return frames.brightness(np.asarray(picture.convert("RGBA")))


def _on_scale(colours: Array, scale: Array | None) -> tuple[Array, tuple[str, ...]]:
    """Pillow gives an animation's frames as colours. Their places on the scale, if all lie on it."""
    if scale is not None:
        weights = np.array([1 << 16, 1 << 8, 1], np.int32)
        places = np.full(1 << 24, -1, np.int16)
        codes, first = np.unique(scale @ weights, return_index=True)
        places[codes] = first
        if (found := places[colours @ weights]).min() >= 0:
            return found.astype(np.uint8), ()
    return frames.brightness(colours)
