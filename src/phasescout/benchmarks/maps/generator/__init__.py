"""Endless new systems with planted boundaries, or with none. See docs/generator.md."""

from phasescout.benchmarks.maps.generator.build import KINDS, generate

__all__ = ["KINDS", "generate"]
