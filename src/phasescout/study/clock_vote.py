"""Reading every run of a study with the same column of times, or every run with none.

The reading depends on the set of runs alone. When a new run changes it, the earlier ones are measured again.
"""

import warnings

from phasescout.observations.guess import agreed_clock, note_on
from phasescout.study.events import Reopened
from phasescout.study.history import History
from phasescout.study.ledger import Ledger
from phasescout.study.measuring import Measurer
from phasescout.study.remeasuring import remeasure


def misread(history: History) -> list[int]:
    """The good runs that were measured with another column of times than the study now takes."""
    guesses = history.guesses
    clocks = {columns: agreed_clock(guesses, columns) for columns in {guess.columns for guess in guesses}}
    if not (wrong := {guess for guess in guesses if guess.taken != clocks[guess.columns]}):
        return []
    return [run for run in history.library.good.tolist() if history.layout_of[run].shape.guess in wrong]


def read_alike(ledger: Ledger, measurer: Measurer) -> list[int]:
    """Returns the runs that have no observation to read again, and are therefore pending once more."""
    history = ledger.history
    if not history.guesses:
        return []
    runs = misread(history)
    lacking = [run for run in runs if not history.receipts[run].observation]
    if kept := [run for run in runs if history.receipts[run].observation]:
        remeasure(ledger, kept, measurer, None)
    if lacking:
        ledger.record(Reopened(lacking))
        warnings.warn(
            f"Later runs show that {len(lacking)} runs, such as run {lacking[0]}, were read with the wrong "
            "column of times. They have no kept observation, so they are pending again.",
            stacklevel=1,
        )
    for columns in {guess.columns for guess in history.guesses}:
        measurer.point_out(note_on(history.guesses, columns))
    return lacking
