"""Steering a search by the scores that a person gives to its behaviours."""

from phasescout.steering.clusters import Steering, find_clusters

__all__ = ["Steering", "find_clusters"]
