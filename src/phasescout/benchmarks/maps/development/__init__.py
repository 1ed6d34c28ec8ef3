"""The systems that the features, the finder and the search are developed on."""
