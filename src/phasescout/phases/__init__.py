"""Clustering, descriptions, order parameters and checks."""
