"""Tables that people type or save, and those that we write for them."""

from phasescout.tables.reading import read_table

__all__ = ["read_table"]
