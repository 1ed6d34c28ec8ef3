"""Checkpoints for the jobs that turn out slow. The paper's agent trains faster than files are written."""

import time
from collections.abc import Iterable
from typing import TYPE_CHECKING

from phasescout.base.stages import AnyStage

if TYPE_CHECKING:
    from phasescout.workflow.job import Job

SECONDS_BETWEEN_CHECKPOINTS = 3.0


def last_stage(job: "Job", stages: Iterable[AnyStage], total: int) -> AnyStage:
    saved = time.monotonic()
    for stage in stages:
        job.progress(stage.done, total)
        if time.monotonic() - saved > SECONDS_BETWEEN_CHECKPOINTS:
            job.checkpoint(stage.done, stage.arrays())
            saved = time.monotonic()
    return stage
