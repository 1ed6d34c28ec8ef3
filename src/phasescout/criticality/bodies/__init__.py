"""What a machine senses and moves."""
