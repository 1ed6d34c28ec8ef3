# Snakemake reads this profile by itself, so that the bare command works.
cores: all
scheduler: greedy
rerun-incomplete: true
# Changed settings, code and libraries are found by phasescout.workflow.staleness, which is exact.
rerun-triggers: [mtime]
max-checksum-file-size: 1000000000
