"""Driving a study with a model, from the first run to the last of the budget."""
