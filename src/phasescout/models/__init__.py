"""Users' models: loading them, telling whether they changed, and calling them safely."""
