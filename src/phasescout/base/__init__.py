"""What every folder needs: array types, random streams, the users' error, kernels and validated settings."""
