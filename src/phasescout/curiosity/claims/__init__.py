"""The claims of the curiosity paper's Figs 2, 3, 4, 7 and 8, each put to a test in every replicate."""
