"""Find the phases of a system with many knobs."""
