"""Experiments by hand: sheets of settings go out, and files of measurements come back."""
