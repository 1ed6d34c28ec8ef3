"""One reader to a file format. Each takes a path and the study's kind, and gives an `Observation`."""
