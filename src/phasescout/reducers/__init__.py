"""Feature vectors to a latent space."""
