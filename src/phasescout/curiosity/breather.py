"""Finding the chiral breathers among a search's runs (Fig. 5A)."""

from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

import numpy as np

from phasescout.base.arrays import Array, Arrays, Progress
from phasescout.curiosity.behaviours import (
    ALIGNED,
    COHERENT,
    Behaviour,
    Trace,
    classify,
    period,
    trace_of,
    watch_times,
)
from phasescout.curiosity.library_file import Search
from phasescout.curiosity.replay import replay, searched_model
from phasescout.store import hdf5

KIND = "chiral breathers"
GLANCE = 25
"""Every 25th time is enough to turn most runs away, and far cheaper than the whole test."""


@dataclass(frozen=True)
class Breather:
    run: int
    parameters: Array
    trace: Trace

    @property
    def period(self) -> float | None:
        return period(self.trace.times, self.trace.overall)

    @property
    def phases(self) -> Array:
        """(times, populations): each population's mean phase, not wrapped."""
        return np.unwrap(np.angle(self.trace.mean_fields), axis=0)

    @property
    def pair(self) -> tuple[int, int]:
        """The two populations that stay closest in phase."""
        return min(combinations(range(self.trace.mean_fields.shape[1]), 2), key=self._gap)

    @property
    def pair_gap(self) -> float:
        """The largest angle that opens between them."""
        return self._gap(self.pair)

    @property
    def laps(self) -> Array:
        """For each population, its whole turns about the first of the pair."""
        return np.floor(np.ptp(self.phases - self.phases[:, [self.pair[0]]], axis=0) / (2 * np.pi))

    @property
    def is_two_against_one(self) -> bool:
        """Two populations keep the same mean frequency, and the third laps them."""
        return np.count_nonzero(self.laps) == 1

    @property
    def pair_is_in_phase(self) -> bool:
        return self.is_two_against_one and self.pair_gap <= ALIGNED

    def _gap(self, pair: tuple[int, int]) -> float:
        one, other = self.trace.mean_fields[:, pair].T
        return float(np.abs(np.angle(one * other.conj())).max())


@dataclass(frozen=True)
class Findings:
    """The chiral breathers of one search."""

    replicate: int
    runs: int
    names: list[str]
    breathers: list[Breather]


def find_breathers(search: Search, progress: Progress) -> Findings:
    """The runs in which every population is coherent and the overall coherence is periodic."""
    experiment, populations = search.settings["experiment"], searched_model(search).populations
    times, runs = watch_times(experiment["duration"]), len(search.parameters)
    glimpses = times[:: GLANCE if len(times) > 10 * GLANCE else 1]
    breathers = []
    for run in range(runs):
        glance = trace_of(glimpses, replay(search, run, glimpses), populations)
        if glance.coherence.min() >= COHERENT and np.ptp(glance.overall) > 1e-6:
            trace = trace_of(times, replay(search, run, times), populations)
            if classify(trace) == Behaviour.CHIRAL_BREATHER:
                breathers.append(Breather(run, search.parameters[run], trace))
        if run % 500 == 0:
            progress(run, runs)
    return Findings(experiment["replicate"], runs, search.names, breathers)


def pick_breather(findings: list[Findings]) -> tuple[Findings, Breather] | None:
    """The one most like the paper's: two populations against one, and those two as close as any."""
    candidates = [(found, breather) for found in findings for breather in found.breathers]
    return min(candidates, key=lambda each: (not each[1].is_two_against_one, each[1].pair_gap), default=None)


def write_findings(path: str | Path, found: Findings, seed: int) -> None:
    arrays: Arrays = {
        "run": np.array([each.run for each in found.breathers], int),
        "parameters": np.array([each.parameters for each in found.breathers]),
        "times": found.breathers[0].trace.times if found.breathers else np.empty(0),
        "mean_fields": np.array([each.trace.mean_fields for each in found.breathers]),
    }
    settings = {"replicate": found.replicate, "runs": found.runs}
    hdf5.write(path, KIND, arrays, settings=settings, seed=seed, names={"parameters": found.names})


def read_findings(path: str | Path) -> Findings:
    stored = hdf5.read(path, KIND)
    rows = zip(stored["run"].tolist(), stored["parameters"], stored["mean_fields"], strict=True)
    breathers = [
        Breather(run, parameters, Trace(stored["times"], fields)) for run, parameters, fields in rows
    ]
    return Findings(**stored.settings, names=stored.names["parameters"], breathers=breathers)
