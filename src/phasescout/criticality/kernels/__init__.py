"""The compiled loops. They share a folder because their cache is keyed by its contents."""
