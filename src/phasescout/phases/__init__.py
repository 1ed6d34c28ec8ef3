"""Finding phases, drawing their boundaries, and predicting them."""
