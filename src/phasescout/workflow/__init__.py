"""What makes the Snakemake workflow rerun exactly, resume and report progress."""
