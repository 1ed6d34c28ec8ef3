"""Comparisons with other methods and other programs."""
