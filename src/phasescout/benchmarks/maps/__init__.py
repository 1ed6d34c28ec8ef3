"""The benchmark of maps: how well an atlas matches a known phase diagram."""
