"""What the rules' scripts do with a job, beyond one call of the library."""
