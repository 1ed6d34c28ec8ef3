"""The speed table, from its groups of rows."""

import os
import subprocess
import sys
from collections.abc import Iterable
from dataclasses import asdict
from importlib import import_module
from tempfile import TemporaryDirectory

from pandas import DataFrame
from threadpoolctl import threadpool_limits

from phasescout.base.errors import InputError
from phasescout.benchmarks.speed.comparison import Comparison

PEER_PACKAGES = ("diffrax", "jax", "ribs")


def as_table(comparisons: Iterable[Comparison]) -> DataFrame:
    return DataFrame([asdict(row) | {"ratio": row.ratio} for row in comparisons])


def measure_group(group: str) -> DataFrame:
    """Call it first in a new process: it points the compilers at empty caches."""
    with TemporaryDirectory(prefix="phasescout-") as folder:
        os.environ.update(dict.fromkeys(["NUMBA_CACHE_DIR", "TORCHINDUCTOR_CACHE_DIR"], folder))
        os.environ["XLA_FLAGS"] = "--xla_cpu_multi_thread_eigen=false"
        try:
            module = import_module(f"{__package__}.{group}")
        except ModuleNotFoundError as error:
            if error.name not in PEER_PACKAGES:
                raise
            raise InputError(
                f"This benchmark needs {error.name}: pip install 'phasescout[benchmark]'."
            ) from None
        with threadpool_limits(1):
            return as_table(module.measure())


def printed_by(module: str) -> str:
    """The output of one of the benchmarks that are commands."""
    command = [sys.executable, "-X", "utf8", "-m", f"{__package__}.{module}"]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout
