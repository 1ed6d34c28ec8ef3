"""From the library of runs to the next parameters."""
