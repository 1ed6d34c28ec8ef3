"""A run's values, times and names, from an object or a file."""
