"""Hashes of code and values, which tell whether what made a result has changed."""
