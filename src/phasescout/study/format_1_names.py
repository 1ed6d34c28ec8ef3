"""The features of format 1, which stored them by position. These lists must never change."""

from phasescout.strategies.library import numbered

SERIES = (
    "moving",
    "drifting share",
    "growing",
    "remaining motion",
    "samples per turn",
    "period in samples",
    "turns per period",
    "exact repeat in samples",
    "spikes per burst",
    "irregularity",
    "rebound after a turn",
    "least broadband share",
    "most broadband share",
    "divergence of neighbours",
    "spectral breadth",
    "noise share",
    "driven by noise",
    "octaves of time scale",
    "skewness",
    "synchrony of channels",
)
CHANNEL_FEATURES = ("mean", "amplitude", "drift", "half range")
PHASES = (
    "coherence",
    "swing of coherence",
    "two-cluster order",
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
    "order of angle around the centre",
    "alignment with neighbours",
    "travel over the swarm's radius",
    "turnover of angles",
    "milling",
    "clumping",
    "hollowness",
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


def names_of(kind: str, size: int) -> tuple[str, ...]:
    if kind == "series":
        channels = range((size - len(SERIES)) // len(CHANNEL_FEATURES))
        return SERIES + tuple(f"{name} of channel {at}" for at in channels for name in CHANNEL_FEATURES)
    return {"phases": PHASES, "particles": PARTICLES, "field": FIELD, "image": FIELD}.get(kind) or numbered(
        size
    )
