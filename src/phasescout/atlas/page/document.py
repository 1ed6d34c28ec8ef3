"""Filling in the templates: the page, which needs no network, and a notebook's summary."""

from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from phasescout.atlas import summary
from phasescout.atlas.diagram import looks
from phasescout.atlas.findings import Findings
from phasescout.atlas.page.data import page_data
from phasescout.atlas.page.scales import denoised
from phasescout.atlas.tables import common_reasons, knobs_table
from phasescout.atlas.wording import clipped
from phasescout.base.errors import InputError
from phasescout.store.files import replacing
from phasescout.study.study import Study

MOST_ROWS = 12
TEMPLATES = Environment(
    loader=PackageLoader("phasescout.atlas"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False}


def write_page(findings: Findings, study: Study, path: Path, title: str) -> None:
    if path.is_dir():
        raise InputError(f"{path} is a folder. Give a file's name, such as {path / 'atlas.html'}.")
    data, previews = page_data(findings, study)
    html = TEMPLATES.get_template("page.html").render(
        title=title,
        headline=summary.headline(findings),
        findings=findings,
        colours=[colour for colour, _ in looks(findings)],
        coexistence=summary.coexistence(findings) if findings.states.present.any() else "",
        reliability=summary.reliability(findings),
        knobs=knobs_table(findings)
        .head(min(len(findings.knobs_that_matter) + 3, MOST_ROWS))
        .to_dict("records"),
        reasons=common_reasons(findings)[:MOST_ROWS],
        medians=[denoised(order.medians, order.values) for order in findings.order_parameters],
        fixed={name: clipped(str(value), 60) for name, value in findings.space.fixed.items()},
        version=version("phasescout"),
        seed=study.seed,
        data=data,
        previews="\n".join(previews),
        plotly=files("plotly").joinpath("package_data/plotly.min.js").read_text("utf-8"),
    )
    with replacing(path) as scratch:
        # An error's text can hold the lone surrogates of a file name that was not UTF-8.
        scratch.write_text(html, "utf-8", errors="backslashreplace")


def notebook_summary(findings: Findings) -> str:
    return TEMPLATES.get_template("notebook.html").render(
        headline=summary.headline(findings),
        regions=summary.regions(findings),
        colours=[colour for colour, _ in looks(findings)],
        remarks=summary.remarks(findings),
    )
