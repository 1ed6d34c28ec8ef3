"""The time, memory and size of an atlas and its page. It needs playwright, and Chromium on PATH.

python -m phasescout.benchmarks.speed.atlas
"""

import shutil
import tempfile
import time
from pathlib import Path

import numpy as np

import phasescout
from phasescout.benchmarks.speed import overhead
from phasescout.workflow.memory import peak_megabytes

OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
TWO_FRAMES = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"


def write_page(runs: int, path: str) -> None:
    """Each run is a 64 × 64 field, which has the largest preview that there is."""
    study = phasescout.Study(
        overhead.RANGES, observes=lambda movie: np.atleast_1d(movie.mean()), strategy="random"
    )
    noise = np.random.default_rng(0).random((1, 64, 64))
    for run in study.ask(runs):
        study.tell(run.id, noise + int(4 * run.parameters["drive"] + run.parameters["rate"]))
    megabytes = study.atlas().save_html(path).stat().st_size / 1e6
    print(f"a page of {megabytes:.1f} MB; {peak_megabytes():.0f} MB of memory at most")


def opening_times(page: Path, repeats: int = 3) -> list[float]:
    """Seconds until both maps and a run are on the screen, each time in a new tab with nothing cached."""
    from playwright.sync_api import sync_playwright

    times = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)
        for _ in range(repeats):
            with browser.new_page(viewport={"width": 1400, "height": 900}, offline=True) as tab:
                started = time.perf_counter()
                tab.goto(page.as_uri())
                tab.wait_for_selector("body[data-ready]")
                tab.evaluate(TWO_FRAMES)
                times.append(round(time.perf_counter() - started, 2))
    return times


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        study, page = str(Path(scratch, "study")), Path(scratch, "atlas.html")
        phasescout.explore(overhead.model, overhead.RANGES, 1000, path=study, progress=False)
        tables = (
            f"import phasescout; atlas = phasescout.Study.open({study!r}).atlas(); atlas.runs, atlas.phases"
        )
        overhead.report("the atlas of 1,000 stored runs", "-c", tables)
        overhead.report("the same with its page", "-c", f"{tables}; atlas.save_html({str(page)!r})")
        for runs in (50_000, 10_000):
            code = (
                f"from phasescout.benchmarks.speed.atlas import write_page; write_page({runs}, {str(page)!r})"
            )
            overhead.report(f"{runs:,} runs told, their atlas and its page", "-c", code)
        print(f"the page of 10,000 runs opens in {opening_times(page)} s")


if __name__ == "__main__":
    main()
