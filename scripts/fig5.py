from phasescout.atlas import style
from phasescout.base.arrays import stream
from phasescout.curiosity import breather_numbers as numbers
from phasescout.curiosity.breather import pick_breather, read_findings
from phasescout.curiosity.chiral_boundary import EXAMPLES, boundary, simulate_grid, simulate_pair
from phasescout.plots.fig5 import draw_fig5
from phasescout.tables.claims import write_claims
from phasescout.tables.writing import write_table
from phasescout.workflow.job import Job, job


@job(snakemake)
def fig5(job: Job) -> None:
    findings = [read_findings(path) for path in job.input.findings]
    picked = pick_breather(findings)
    shown = picked[1] if picked else None
    rng = stream(job.params.seed, "two populations")
    grid, examples = simulate_grid(rng), [simulate_pair(*point, rng) for point in EXAMPLES]

    write_table(job.output.breathers, numbers.breather_table(findings, shown))
    write_table(job.output.shown, numbers.shown_table(shown))
    write_table(job.output.grid, numbers.grid_table(grid))
    write_table(job.output.examples, numbers.example_table(examples))
    claims = numbers.search_claims(findings) + numbers.closed_form_claims(rng) + numbers.boundary_claims(grid)
    write_claims(job.output.claims, claims)
    style.save(draw_fig5(picked, grid, boundary(), examples), job.output.figure, job.params.note)
