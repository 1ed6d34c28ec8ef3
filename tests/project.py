"""A scratch copy of the checkout, in which tests run Snakemake as a user would."""

import os
import re
import shutil
import signal
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import h5py
import numpy as np

ROOT = Path(__file__).resolve().parents[1]
PARTS = ("src", "rules", "scripts", "config", "profiles", "report", "examples", "envs")
QUICK = ("--configfile", "config/quick.yaml")


@dataclass(frozen=True)
class Project:
    folder: Path

    @classmethod
    def create(cls, folder):
        for part in PARTS:
            shutil.copytree(ROOT / part, folder / part)
        shutil.copy2(ROOT / "Snakefile", folder)
        return cls(folder)

    def copy(self, folder):
        return Project(shutil.copytree(self.folder, folder))

    def __truediv__(self, path):
        return self.folder / path

    @property
    def environment(self):
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        return os.environ | {"PYTHONPATH": str(self / "src"), "PATH": path}

    def command(self, *arguments, config=()):
        overrides = ("--config", *config) if config else ()
        return [sys.executable, "-m", "snakemake", *map(str, arguments), *QUICK, *overrides]

    def run(self, command, check=True):
        done = subprocess.run(
            command,
            cwd=self.folder,
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=1500,
        )
        assert not check or done.returncode == 0, done.stdout[-5000:]
        return done

    def build(self, *arguments, config=(), check=True):
        return self.run(self.command(*arguments, config=config), check)

    def start(self, *arguments, config=()):
        """In its own process group, so that a signal reaches Snakemake and its jobs alike."""
        return subprocess.Popen(
            self.command(*arguments, config=config),
            cwd=self.folder,
            env=self.environment,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # ignored under `pytest &`
        )

    def plan(self, *targets, config=()):
        """The files that a dry run says it would write."""
        lines = re.findall(
            r"^ +output: (.*)$", self.build("-n", *targets, config=config).stdout, re.MULTILINE
        )
        return {path for line in lines for path in line.split(", ")}

    def append(self, path, text):
        with (self / path).open("a") as file:
            file.write(text)

    def edit(self, path):
        """Change a source file's syntax tree, and not what it computes."""
        self.append(path, "\nEDITED = True\n")


def datasets(path):
    found = {}
    with h5py.File(path) as file:
        file.visititems(
            lambda name, item: found.update({name: item[()]}) if isinstance(item, h5py.Dataset) else None
        )
    return found


def assert_same_arrays(one, other):
    np.testing.assert_equal(datasets(one), datasets(other))
