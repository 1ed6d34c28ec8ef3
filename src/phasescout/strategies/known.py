"""The phases of a library's runs, with the user's edits: what the search, the reruns and the atlas go by."""

from phasescout.base.arrays import Array
from phasescout.features.protocol import FeatureMap, Features
from phasescout.phases.editing import Edited, apply_edits
from phasescout.phases.find import find_phases
from phasescout.space.space import Space
from phasescout.strategies.library import Library


def known_phases(
    library: Library, good: Array, feature_map: FeatureMap, space: Space, learning_knobs: bool = True
) -> tuple[Features, Edited]:
    """Of the runs with the ids `good`."""
    features, points = feature_map.read(library.features[good], library.feature_names), library.points[good]
    found = find_phases(features, points, space, learning_knobs=learning_knobs)
    return features, apply_edits(found, library.edits, good, features, points, space)
