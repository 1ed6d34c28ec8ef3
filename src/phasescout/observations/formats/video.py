"""A video's brightness, at the times that its frames carry."""

from pathlib import Path

import numpy as np

from phasescout.base.errors import InputError
from phasescout.observations.formats import frames
from phasescout.observations.observation import Observation


def read(path: Path, kind: str) -> Observation:
    frames.check_kind(path, kind, is_film=True)
    try:
        import av
    except ImportError:
        raise InputError(f'{path} is a video. To read it: pip install "phasescout[video]"') from None

    pictures: list[np.ndarray] = []
    times = []
    # Only this file is read, even if it is a playlist that names others.
    with path.open("rb") as file, av.open(file, "r", options={"protocol_whitelist": "none"}) as container:
        stream = container.streams.video[0]
        pixels, promised = stream.width * stream.height, stream.frames
        for frame in container.decode(stream):
            frames.check_size(path, pixels, pixels * max(promised, len(pictures) + 1))
            grey = "gray16le" if frame.format.components[0].bits > 8 else "gray"
            pictures.append(np.rot90(frame.to_ndarray(format=grey), round(frame.rotation / 90)))
            times.append(frame.time)
    notes = (f"The video holds {len(pictures)} of the {promised} frames that it states.",)
    is_timed = None not in times and bool(np.all(np.diff(np.array(times, float)) > 0))
    return Observation(
        np.stack(pictures),
        np.array(times) if is_timed else None,
        time_unit="s" if is_timed else "",
        notes=notes if len(pictures) < promised else (),
    )
