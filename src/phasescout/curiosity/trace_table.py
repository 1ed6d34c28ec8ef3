"""Traces as the table behind a panel."""

from collections.abc import Sequence

import pandas as pd

from phasescout.curiosity.behaviours import Trace


def trace_table(traces: Sequence[Trace], key: str) -> pd.DataFrame:
    """The coherences of several runs, which the column `key` numbers from 1."""
    frames = []
    for number, trace in enumerate(traces, 1):
        populations = {f"population_{k}": values for k, values in enumerate(trace.coherence.T, 1)}
        frames.append(
            pd.DataFrame({key: number, "time": trace.times, "overall": trace.overall, **populations})
        )
    return pd.concat(frames)
