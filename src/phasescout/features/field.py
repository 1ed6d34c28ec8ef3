"""The feature maps for fields on a grid: (time, x), (time, y, x), or one image.

They are blind to shifts, quarter turns and mirroring, and to the field's units.
"""

import numpy as np
from scipy import ndimage

from phasescout.base.arrays import Array
from phasescout.base.errors import InputError
from phasescout.features.checks import real, require_times, rounding, settled
from phasescout.features.protocol import Entry, FeatureMap, columns, quote, typical_values
from phasescout.features.scaling import spread

TIMES = 32
LEAST_POINTS = 8

ENTRIES = [
    Entry("mean", None, divides=True),
    Entry("contrast", None),
    Entry("swing in time", None),
    Entry("structure", np.inf),
    Entry("wavelength in cells", np.inf),
    Entry("octaves of wavelength", 4.0),
    Entry("high share", 1.0),
    Entry("patches", np.inf),
    Entry("elongation", 2.0),
    Entry("anisotropy", 2.0),
    Entry("change of pattern", 1.0),
    Entry("grid axes", np.inf),
]


def spectrum_of(frame: Array) -> tuple[float, float, float]:
    """The correlation of neighbouring cells, the main wavelength, and how much one direction leads."""
    power = np.abs(np.fft.fftn(frame)) ** 2
    waves = np.meshgrid(*(np.fft.fftfreq(size) for size in frame.shape), indexing="ij", sparse=True)
    structure = max(abs(np.sum(power * np.cos(2 * np.pi * wave))) for wave in waves) / power.sum()
    # Squared power favours the peak over harmonics and noise.
    weights = power**2 / np.sum(power**2)
    vector = waves[0] + 1j * waves[-1] if frame.ndim == 2 else waves[0]
    anisotropy = abs(np.sum(weights * np.exp(2j * np.angle(vector)))) if frame.ndim == 2 else 0.0
    return float(structure), float(1 / np.sum(weights * np.abs(vector))), float(anisotropy)


def domains(mask: Array) -> tuple[int, float]:
    """How many separate patches there are, and their length over width in octaves: 0 for discs.

    A patch's width is its largest inscribed disc, so that winding or branching stripes count as long.
    """
    labels, count = ndimage.label(mask)
    if mask.ndim == 1 or not count:
        return count, 0.0
    margin = min(mask.shape) // 4
    depth = ndimage.distance_transform_edt(np.pad(mask, margin, "reflect"))[margin:-margin, margin:-margin]
    areas, radii = np.bincount(labels.ravel())[1:], np.zeros(count + 1)
    np.maximum.at(radii, labels.ravel(), depth.ravel())
    lengths = np.log2(np.maximum(areas / (np.pi * radii[1:] ** 2), 1.0))
    return count, float(lengths @ areas / areas.sum())


def morphology(frame: Array, wavelength: float) -> tuple[float, int, float]:
    """The share of the high side, and the number and elongation of the smaller side's patches."""
    smooth = ndimage.gaussian_filter(frame, min(wavelength / 16, 2.0))
    high = smooth > np.mean(np.quantile(smooth, [0.002, 0.998]))
    return float(high.mean()), *domains(high if high.mean() < 0.5 else ~high)


def pattern_features(frames: Array, negligible: float) -> Array:
    """`frames` is the settled part, time first. Variation below `negligible` counts as none."""
    if min(frames.shape[1:]) < LEAST_POINTS:
        raise InputError(
            f"A field or image needs at least {LEAST_POINTS} cells along each side, but its grid has shape "
            f'{frames.shape[1:]}. Return one species only, or use observes="series" for a few channels.'
        )
    units = np.abs(frames).max() + 1e-300
    flat = frames.reshape(len(frames), -1) / units
    means, contrasts = flat.mean(axis=1), flat.std(axis=1)
    swing = np.sqrt(flat[len(flat) // 2 :].var(axis=0).mean())
    sizes = units * np.array([means.mean(), contrasts[-1], swing])
    sizes[1:] *= sizes[1:] > negligible
    if len(flat) > 3 and swing < 0.7 * np.sqrt(flat[: len(flat) // 2].var(axis=0).mean()):
        sizes[2] = 0.0
    fading = len(flat) > 2 and (np.diff(contrasts) < 0).all() and contrasts[-1] < 0.3 * contrasts[0]
    if not sizes[1] or fading:
        rhythm = np.abs(np.diff(means)).sum() > 1.5 * np.ptp(means)
        return np.array([sizes[0], 0.0, sizes[2] * rhythm, *np.zeros(8), frames.ndim - 1])

    last = ((flat[-1] - means[-1]) / contrasts[-1]).reshape(frames.shape[1:])
    structure, wavelength, anisotropy = spectrum_of(last)
    if structure < min(0.6, max(0.15, 5 / np.sqrt(last.size))):
        rhythm = means.std() > 5 * contrasts[-1] / np.sqrt(last.size)
        return np.array([sizes[0], 0.0, units * means.std() * rhythm, *np.zeros(8), frames.ndim - 1])
    change = swing / np.hypot(contrasts.mean(), means.std())
    shape = [structure, wavelength, np.log2(wavelength), *morphology(last, wavelength), anisotropy]
    return np.array([*sizes, *shape, change, frames.ndim - 1])


class FieldFeatures(FeatureMap):
    kind = "field"

    def __call__(self, observation: Array) -> Array:
        values = real(observation, self.kind, "(time, x) or (time, y, x)", (2, 3))
        require_times(values, self.kind, 2)
        reach = float(values.max()) - float(values.min())
        negligible = max(1e-4 * reach, rounding(values) * float(np.abs(values[-1]).max()))
        return pattern_features(settled(values, TIMES), negligible)

    def entries(self, size: int) -> list[Entry]:
        return ENTRIES

    def regimes(self, features: Array) -> Array:
        run = columns(ENTRIES, features)
        between = spread(features[:, :1])[0]
        faint = 5e-3 * max(np.quantile(run["contrast"], 0.95), between if np.isfinite(between) else 0.0)
        uniform = run["contrast"] <= faint
        cases = {
            "uniform, oscillating": uniform & (run["swing in time"] > 6 * faint),
            "uniform": uniform,
            "moving pattern": run["change of pattern"] > 0.4,
            "stationary pattern": run["grid axes"] == 1,
            "stripes": run["elongation"] > 1.0,
            "spots": run["high share"] < 0.5,
        }
        return np.select(list(cases.values()), list(cases), "holes")

    def numbers(self, features: Array, regime: str, among: Array) -> list[str]:
        wanted = ["mean"] if regime.startswith("uniform") else ["wavelength in cells", "contrast"]
        typical = columns(ENTRIES, typical_values(features, among)[None])
        return [f"{name} = {quote(typical[name][0])}" for name in wanted]


class ImageFeatures(FieldFeatures):
    kind = "image"

    def __call__(self, observation: Array) -> Array:
        values = real(observation, self.kind, "(x,), (y, x) or (y, x, colour)", (1, 2, 3))
        if values.ndim == 3 and values.shape[2] > 4:
            raise InputError(
                f'observes="image" takes at most 4 colours, but the observation has shape {values.shape}. '
                'For a film with time first, use observes="field".'
            )
        colours = 3 if values.shape[-1] > 2 else 1
        grey = values[..., :colours].mean(axis=2, dtype=float) if values.ndim == 3 else values.astype(float)
        return pattern_features(grey[None], rounding(values) * float(np.abs(grey).max()))
