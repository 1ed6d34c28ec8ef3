"""The compiled inner loops of the finder."""
