"""Run the workflow that ships with the package, in any folder."""

import os
import shutil
import sys
from pathlib import Path
from typing import NoReturn

from phasescout.base.errors import InputError
from phasescout.workflow.code import PACKAGE
from phasescout.workflow.config_files import config_files_in, require_utf8

EDITABLE = ("config/config.yaml", "config/quick.yaml", "profiles/slurm/config.yaml")


def workflow_root() -> Path:
    """The folder of the Snakefile: inside a wheel's package, or the checkout of an editable install."""
    bundled = PACKAGE / "bundled"
    return bundled if bundled.exists() else PACKAGE.parents[1]


def run_workflow(args: list[str]) -> NoReturn:
    """Become Snakemake, so that signals and the exit code are its own."""
    root = workflow_root()
    for path in config_files_in(args):
        require_utf8(path)

    def located(argument: str) -> str:
        option, equals, value = argument.rpartition("=")
        shipped = value in EDITABLE and not Path(value).exists()
        return f"{option}{equals}{root / value}" if shipped else argument

    command = [sys.executable, "-m", "snakemake", "--snakefile", str(root / "Snakefile"), *map(located, args)]
    os.execv(sys.executable, command)


def copy_config(folder: Path) -> Path:
    """Copy the config files and the Slurm profile into a working folder. No existing file is touched."""
    missing = [name for name in EDITABLE if not (folder / name).exists()]
    if not missing:
        raise InputError(f"{folder / EDITABLE[0]} exists already. Edit it, or delete it to get a fresh copy.")
    for name in missing:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(workflow_root() / name, folder / name)
    return folder / EDITABLE[0]
