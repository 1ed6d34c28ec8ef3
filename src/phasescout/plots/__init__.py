"""One file to a figure. These modules draw and never compute."""
