"""The features of format 1, which stored them by position.

One has the name of a feature of today just if it has its meaning and unit, since the two then share a column.
Where today's maps use the name for something else, the old feature is called "former".
"""

from collections.abc import Sequence

from phasescout.base.arrays import Array
from phasescout.strategies.library import numbered

SERIES = (
    "moving",
    "drifting share",
    "growing",
    "remaining motion",
    "samples per turn",
    "former period in samples",
    "former turns per period",
    "exact repeat in samples",
    "spikes per burst",
    "former irregularity",
    "rebound after a turn",
    "least broadband share",
    "most broadband share",
    "former divergence of neighbours",
    "former spectral breadth",
    "former noise share",
    "driven by noise",
    "former octaves of time scale",
    "skewness",
    "synchrony of channels",
)
CHANNEL_FEATURES = ("mean", "amplitude", "drift", "half range")
MOST_CHANNELS = 64
"""Any further channels had no features."""
PHASES = (
    "coherence",
    "swing of coherence",
    "2-cluster order",
    "largest locked share",
    "clusters",
    "share in clusters",
    "coherence of the others",
    "swing of the others",
    "local coherence, lowest third",
    "local coherence, middle third",
    "local coherence, highest third",
    "swing of local coherence, lowest third",
    "swing of local coherence, middle third",
    "swing of local coherence, highest third",
)
PARTICLES = (
    "alignment",
    "rise of alignment",
    "swing of alignment",
    "former order of angle around the centre",
    "former alignment with neighbours",
    "travel over the swarm's radius",
    "former turnover of angles",
    "milling",
    "former clumping",
    "former hollowness",
    "chance alignment",
)
FIELD = (
    "mean",
    "contrast",
    "swing in time",
    "structure",
    "wavelength in cells",
    "octaves of wavelength",
    "high share",
    "patches",
    "elongation",
    "anisotropy",
    "change of pattern",
    "grid axes",
)
OF_PATTERNS = ("contrast", "swing in time", "wavelength in cells", "anisotropy")
"""These were set to 0 where no pattern was found, also in noise, which today is measured like the rest."""


def channel_count(features: Array) -> int:
    return (len(features) - len(SERIES)) // len(CHANNEL_FEATURES)


def names_of(kind: str, features: Array, channels: Sequence[str] = ()) -> tuple[str, ...]:
    """For one run, since some places meant something else in some runs."""
    if kind == "series":
        return SERIES + _of_channels(features, channels)
    if kind in ("field", "image"):
        return tuple(
            f"former {name}" if name in OF_PATTERNS and not value else name
            for name, value in zip(FIELD, features, strict=True)
        )
    if kind == "vector" and channels:
        return tuple(channels)
    return {"phases": PHASES, "particles": PARTICLES}.get(kind) or numbered(len(features))


def _of_channels(features: Array, channels: Sequence[str]) -> tuple[str, ...]:
    """In place of a mean, a channel that drifts or grows had its first value."""
    names, is_growing = [], features[SERIES.index("growing")]
    for at, (_, _, drift, _) in enumerate(features[len(SERIES) :].reshape(-1, len(CHANNEL_FEATURES))):
        level = "start" if drift or is_growing else "mean"
        own = (level, "former amplitude" if is_growing else "amplitude", *CHANNEL_FEATURES[2:])
        names += [f"{name} of {channels[at] if channels else f'channel {at}'}" for name in own]
    return tuple(names)
