"""TIFF, with the channels, slices and frame interval of ImageJ and OME."""

import logging
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from logging.handlers import BufferingHandler
from math import prod
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import fromstring

import numpy as np

from phasescout.base.arrays import Array
from phasescout.base.errors import InputError
from phasescout.observations.formats import frames
from phasescout.observations.formats.pictures import ORIENTATION, upright
from phasescout.observations.observation import Observation
from phasescout.observations.units import symbol

DAMAGE = re.compile("invalid page offset|invalid offset|corrupt|missing|truncated|failed to read")


def read(path: Path, kind: str) -> Observation:
    from tifffile import PHOTOMETRIC, TiffFile

    with _strictly(), TiffFile(path) as file:
        series = [each for each in file.series if not each.keyframe.is_reduced] or file.series
        if len({each.shape for each in series}) != 1 or (len(series) > 1 and file.is_ome):
            raise InputError(f"{path} holds {len(series)} separate pictures or films. Save one to a file.")
        page = series[0].keyframe
        frames.check_size(path, page.imagelength * page.imagewidth, len(series) * prod(series[0].shape))
        values, axes = np.stack([each.asarray() for each in series]), "I" + series[0].axes
        orientation = page.tags.valueof(ORIENTATION, 1)
        (step, unit), labels = _interval(file), _labels(file)
        photometric, palette, is_imagej = page.photometric, page.colormap, file.is_imagej

    notes: tuple[str, ...] = ()
    if photometric == PHOTOMETRIC.PALETTE and palette is not None and not is_imagej:
        palette = (palette.T >> (8 if palette.max() > 255 else 0)).astype(np.uint8)
        if not frames.is_colour_scale(palette):
            values, notes = frames.brightness(palette[values])
    elif photometric == PHOTOMETRIC.MINISWHITE and values.dtype.kind in "bu" and not is_imagej:
        values = ~values  # To ImageJ, either is only a way to show the values.
    elif "S" in axes and photometric == PHOTOMETRIC.SEPARATED:
        unprinted = ~np.moveaxis(values, axes.index("S"), -1)
        values, notes = frames.brightness(
            unprinted[..., :3] * (unprinted[..., 3:4] / np.iinfo(values.dtype).max)
        )
        axes = axes.replace("S", "")
    elif "S" in axes and (photometric != PHOTOMETRIC.MINISBLACK or any(page.extrasamples)):
        values, notes = frames.brightness(np.moveaxis(values, axes.index("S"), -1))
        axes = axes.replace("S", "")

    values, is_film, has_species = _arranged(upright(values, orientation, axes.index("Y")), axes, kind, path)
    frames.check_kind(path, kind, is_film)
    times = step * np.arange(len(values)) if is_film and step > 0 else None
    return Observation(
        values,
        times,
        time_unit="" if times is None else unit,
        species_axis=int(is_film) if has_species else None,
        names=_channel_names(labels, values.shape[is_film]) if has_species else None,
        notes=notes,
    )


@contextmanager
def _strictly() -> Iterator[None]:
    """tifffile only logs that a file is cut short, and goes on with the frames that it has."""
    logger, complaints = logging.getLogger("tifffile"), BufferingHandler(capacity=sys.maxsize)
    logger.addHandler(complaints)
    try:
        yield
    finally:
        logger.removeHandler(complaints)
    for message in (record.getMessage() for record in complaints.buffer):
        if DAMAGE.search(message):
            raise ValueError(message.rpartition("> ")[2])


def _interval(file: Any) -> tuple[float, str]:
    """Between frames, and its unit; 0 if the file states none."""
    if file.is_ome:
        for pixels in fromstring(file.ome_metadata).iterfind(".//{*}Pixels"):
            return float(pixels.get("TimeIncrement", 0)), pixels.get("TimeIncrementUnit", "s")
    stated = file.imagej_metadata or {}
    return float(stated.get("finterval", 0)), symbol(stated.get("tunit", "s"))


def _labels(file: Any) -> list[str]:
    """OME's names of the channels, or ImageJ's label of each picture, where channels come round fastest."""
    if file.is_ome:
        return [each.get("Name", "") for each in fromstring(file.ome_metadata).iterfind(".//{*}Channel")]
    return list(map(str, np.atleast_1d((file.imagej_metadata or {}).get("Labels", []))))


def _channel_names(labels: list[str], count: int) -> tuple[str, ...]:
    """Labels that change from frame to frame, or only count as "c:1/2" does, do not name a channel."""
    names = labels[:count]
    are_names = len(set(names)) == count and labels == names * (len(labels) // count)
    if are_names and all(name and not re.match(r"c:\d", name) for name in names):
        return tuple(names)
    return tuple(f"channel {at + 1}" for at in range(count))


def _arranged(values: Array, axes: str, kind: str, path: Path) -> tuple[Array, bool, bool]:
    """As (time, channel, z, y, x), each only if there is one; and whether there are times and channels.

    ImageJ calls the pictures of any plain stack slices, so without a time of their own they are the time.
    """
    long = [at for at, axis in enumerate(axes) if values.shape[at] > 1 or axis in "YX"]
    values, axes = values.reshape([values.shape[at] for at in long]), "".join(axes[at] for at in long)
    species = [at for at, axis in enumerate(axes) if axis in "CS"]
    stacks = sorted(
        (at for at, axis in enumerate(axes) if axis not in "CSYX"), key=lambda at: axes[at] != "T"
    )
    if len(species) > 1 or len(stacks) > 2:
        raise InputError(f"{path} has the axes {axes}. Keep at most time, channel, z, y and x.")
    is_film = bool(stacks) and not (kind == "image" and axes[stacks[0]] == "Z")
    order = [*stacks[:is_film], *species, *stacks[is_film:], axes.index("Y"), axes.index("X")]
    return values.transpose(order), is_film, bool(species)
