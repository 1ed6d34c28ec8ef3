"""Fields, images and snapshots: values on a grid of one to three axes."""
