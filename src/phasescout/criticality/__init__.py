"""Boltzmann machines that learn criticality in a body (Aguilera and Bedia, arXiv 1702.00614)."""
