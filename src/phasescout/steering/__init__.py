"""Steering a search by the scores that a person gives to its behaviours."""

from phasescout.steering.anchors import Steering, require_acceptance
from phasescout.steering.clusters import find_clusters

__all__ = ["Steering", "find_clusters", "require_acceptance"]
