# snakemake --workflow-profile slurm figures/fig4.pdf      (docs/cluster.md)
executor: slurm
jobs: 200
cores: 200
latency-wait: 60
retries: 2  # a retry resumes from the job's checkpoint
keep-going: true
slurm-status-command: squeue  # works with and without accounting
slurm-init-seconds-before-status-checks: 10

# As in profiles/default, which this profile replaces.
scheduler: greedy
rerun-incomplete: true
rerun-triggers: [mtime]
max-checksum-file-size: 1000000000

# A job's log ends with its CPU time and peak memory. Each retry asks for more of both.
default-resources:
  mem_mb: 1000 * attempt
  runtime: 5 * attempt
  # slurm_account: my_account
  # slurm_partition: my_partition

groups:
  seed: seed_library
  simulate: seed_library
group-components:
  seed_library: 2
