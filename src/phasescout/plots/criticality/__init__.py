"""The figures of the Boltzmann paper. Each `draw` takes the tables of the same names."""
