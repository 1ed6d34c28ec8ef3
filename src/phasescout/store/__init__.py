"""The only code that opens HDF5 files."""
