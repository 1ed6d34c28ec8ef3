import shlex
import sys

import pytest

from phasescout.cli import main


@pytest.fixture
def phasescout(tmp_path, monkeypatch, capsys):
    """Type a command in an empty folder. Gives its output, or its error if it is meant to be refused."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))

    def run(command, refused=False):
        with pytest.raises(SystemExit) as end:
            main(shlex.split(command))
        printed = capsys.readouterr()
        assert bool(end.value.code) == refused, printed
        return printed.err if refused else printed.out

    return run
