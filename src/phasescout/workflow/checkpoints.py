"""A long job's state after each step. They are not outputs, which Snakemake deletes before a rerun."""

import shutil
from contextlib import suppress
from pathlib import Path

from phasescout.base.arrays import Arrays
from phasescout.base.errors import InputError
from phasescout.store import hdf5
from phasescout.workflow.code import Code, changed_code
from phasescout.workflow.recipe import digest


def save(folder: Path, step: int, arrays: Arrays, code: Code) -> Path:
    path = folder / f"{step}-{digest(code)}.h5"
    hdf5.write(path, "checkpoint", arrays, settings=code, seed=0)
    return path


def latest(folder: Path, script: Path, last_step: float) -> tuple[Path, hdf5.Stored] | None:
    """The furthest sound checkpoint, up to `last_step`, that today's code would have written."""
    steps = {path: int(path.name.partition("-")[0]) for path in folder.glob("[0-9]*.h5")}
    for path in sorted(steps, key=steps.__getitem__, reverse=True):
        if steps[path] <= last_step:
            try:
                stored = hdf5.read(path, "checkpoint")
            except InputError:
                continue
            if not changed_code(stored.settings, script):
                return path, stored
    return None


def drop_unnamed_studies(folder: Path) -> None:
    """Those that no checkpoint leads to, as when a job was killed in its first round or was forced."""
    named = set()
    for path in folder.glob("[0-9]*.h5"):
        with suppress(InputError):
            named.add(str(hdf5.read(path, "checkpoint", ["study"])["study"]))
    for study in folder.glob("study-*"):
        if study.name not in named:
            shutil.rmtree(study)
