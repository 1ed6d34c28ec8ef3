"""How well searches find the known phases of known systems."""
