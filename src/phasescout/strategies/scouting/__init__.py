"""The parts of the scout strategy."""
