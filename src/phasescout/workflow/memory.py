"""A process's peak memory, which Linux counts in kilobytes and macOS in bytes."""

import resource
import sys


def peak_megabytes(usage: resource.struct_rusage | None = None) -> float:
    """Of this process, unless another's usage is given."""
    usage = usage or resource.getrusage(resource.RUSAGE_SELF)
    return usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
