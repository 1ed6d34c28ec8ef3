"""numba kernels whose cache is never stale, never shared between CPU types, and outside the installation."""

import os
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import numba
import platformdirs
from llvmlite import binding

from phasescout.base.hashing import short_hash

Function = TypeVar("Function", bound=Callable[..., Any])


@cache
def cache_folder(sources: Path) -> Path:
    """numba notices only edits to a kernel's own file, and two CPU types can race for one file name."""
    cpu = f"{binding.get_host_cpu_name()} {binding.get_host_cpu_features().flatten()}"
    # The files' bytes and not their `code_hash`: every process comes here, and parsing them would slow it.
    code = b"".join(source.read_bytes() for source in sorted(sources.glob("*.py")))
    root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("phasescout")
    return Path(root) / short_hash(cpu.encode() + code)


def kernel(**options: Any) -> Callable[[Function], Function]:
    """`numba.njit` with a disk cache, for a function that Python calls.

    Its helpers take plain `njit` and live in the same folder. Call it with one set of argument types:
    processes that compile two signatures at once can swap them in numba's index.
    """

    def compile_lazily(function: Function) -> Function:
        config: Any = numba.config
        users_folder = config.CACHE_DIR
        config.CACHE_DIR = str(cache_folder(Path(function.__code__.co_filename).parent))
        try:
            return numba.njit(cache=True, **options)(function)
        finally:
            config.CACHE_DIR = users_folder

    return compile_lazily
