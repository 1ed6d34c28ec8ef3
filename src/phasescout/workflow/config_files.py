"""Snakemake reads config files as UTF-8, and meets any other with a traceback. This refuses them first."""

from itertools import takewhile
from pathlib import Path

from phasescout.base.errors import InputError


def require_utf8(path: str | Path) -> None:
    """A missing file is left for Snakemake to report."""
    content = Path(path).read_bytes() if Path(path).is_file() else b""
    try:
        content.decode("utf-8")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"{path} is not UTF-8 text (line {line}). Save it with the encoding UTF-8."
        ) from None


def config_files_in(args: list[str]) -> list[str]:
    """The files that a Snakemake command line names with --configfile or --configfiles."""
    files: list[str] = []
    for at, argument in enumerate(args):
        option, equals, value = argument.partition("=")
        if option in ("--configfile", "--configfiles"):
            files += [value] if equals else takewhile(lambda each: not each.startswith("-"), args[at + 1 :])
    return files
