"""Observations to vectors, with the invariances that each kind of data needs."""
