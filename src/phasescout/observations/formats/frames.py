"""What pictures and films share: limits of size, brightness, false colours, and which kinds they can be."""

from pathlib import Path

import numpy as np

from phasescout.base.arrays import Array
from phasescout.base.errors import InputError
from phasescout.observations.kinds import SHAPES

MOST_PIXELS = 80_000_000
MOST_VALUES = 500_000_000
"""In a picture and in a film. As floats, with the spectra that features take, more would fill the memory."""
LUMA = np.array([0.299, 0.587, 0.114])
"""The weights of red, green and blue in ITU-R BT.601."""
LEAST_COLOURS, LONGEST_SCALE = 16, 10
"""A colour scale has at least so many colours, on a path no longer than so many edges of the colour cube."""
COLOUR_NOTE = "Colours were read as their brightness. If they stand for values, save the values in grey."


def check_size(path: Path, pixels: int, values: int = 0) -> None:
    """From a file's header, before anything is decoded."""
    if pixels > MOST_PIXELS or values > MOST_VALUES:
        raise too_large(path)


def too_large(path: Path) -> InputError:
    return InputError(
        f"{path} is too large: the limit is {MOST_PIXELS // 10**6} megapixels for a picture, and "
        f"{MOST_VALUES // 10**6} for all frames together. Crop it, scale it down, or keep fewer frames."
    )


def check_kind(path: Path, kind: str, is_film: bool) -> None:
    fitting = ("field", "snapshots") if is_film else ("image",)
    if kind in SHAPES and kind not in fitting:
        raise InputError(
            f"{path} is a {'film' if is_film else 'single picture'}, but the study observes {kind!r}. "
            f"Check the file, or start a study with --observes {fitting[0]}."
        )


def brightness(colours: Array) -> tuple[Array, tuple[str, ...]]:
    """Of grey or red, green and blue along the last axis, perhaps with alpha; and a note on colour."""
    if colours.shape[-1] < 3 or np.all(colours[..., :1] == colours[..., 1:3]):
        return colours[..., 0], ()
    return colours[..., :3] @ LUMA.astype(np.result_type(colours.dtype, np.float32)), (COLOUR_NOTE,)


def is_colour_scale(palette: Array) -> bool:
    """Whether rows of red, green and blue run smoothly. Those picked to fit a photograph jump about."""
    colours = palette[: len(np.trim_zeros(palette.sum(axis=1), "b"))] / 255  # without the padding
    if len(np.unique(colours, axis=0)) < LEAST_COLOURS or np.all(colours[:, :1] == colours):
        return False
    steps = np.linalg.norm(np.diff(colours, axis=0), axis=1)
    return bool(steps.sum() <= LONGEST_SCALE and steps.max() <= 8 * steps.mean())
