"""Parameters to observations."""
