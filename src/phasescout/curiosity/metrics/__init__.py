"""How well a search sampled the behaviours of a system."""
