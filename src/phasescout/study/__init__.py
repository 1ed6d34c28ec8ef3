"""The loop, its history, and the folder that keeps it."""
