"""What a study found: its tables, its phase diagram and its page."""
