"""Systems to score a phase finder on once, after it has been designed without them."""
