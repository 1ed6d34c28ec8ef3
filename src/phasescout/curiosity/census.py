"""Which behaviours a search met, whether or not its clusters show them."""

from pandas import DataFrame

from phasescout.curiosity.behaviours import classify
from phasescout.curiosity.clustering import watch
from phasescout.curiosity.library_file import Search

EVERY = 10
"""One run in so many is simulated again and tested."""


def census(search: Search) -> DataFrame:
    runs = range(0, len(search.parameters), EVERY)
    traces = (watch(search, run) for run in runs)
    rows = [(classify(trace).value, trace.overall.mean()) for trace in traces]
    return DataFrame(rows, columns=["behaviour", "coherence"]).assign(run=runs)[
        ["run", "behaviour", "coherence"]
    ]
