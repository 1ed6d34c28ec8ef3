"""The searches that scout is compared with."""
