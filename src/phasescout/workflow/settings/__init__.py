"""The workflow config, validated. Defaults are the values of the papers."""
