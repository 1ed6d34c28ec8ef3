"""The study of one of the paper's searches, kept in the cache so that a later job can go on with it."""

import logging
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from phasescout.base.errors import InputError
from phasescout.study.study import Study

if TYPE_CHECKING:
    from phasescout.workflow.job import Job


def resumed_study(job: "Job", open_in: Callable[[Path], Study]) -> tuple[Study, Callable[[int], None]]:
    """The study, and what to call just before each round is saved.

    The rounds are in the study. The job's checkpoint names it and vouches for the code that made them, so it
    is written first: no round is ever stored without its code on record.
    """
    folder = job.study_folder()
    try:
        study = open_in(folder)
    except InputError as error:
        if not folder.exists():
            raise
        logging.getLogger("phasescout.job").warning("starting again, because %s", error)
        shutil.rmtree(folder)
        study = open_in(folder)
    return study, lambda step: job.checkpoint(step, {"study": np.array(folder.name)})
