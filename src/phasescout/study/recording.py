"""Entering results in a ledger: which are news, which do not fit, and which steering accepts as parents."""

import numpy as np

from phasescout.base.arrays import Array
from phasescout.base.errors import InputError
from phasescout.strategies.library import Status
from phasescout.study.events import Layout, Named, Receipt, Reopened, Told
from phasescout.study.history import History
from phasescout.study.ledger import Ledger
from phasescout.study.results import DIGEST_LETTERS, Result, digest_of
from phasescout.study.shapes import Shape, elected, misfit

SAME_POINT = 1e-9


def enter(ledger: Ledger, run: int, result: Result, accepted: bool, receipt: Receipt | None = None) -> None:
    """`receipt` is given if the run's observation is in the ledger already."""
    if receipt is None:
        observation, is_thinned, source = result.kept
        numbers = ledger.keep(observation) if observation else 0, ledger.keep(source) if source else 0
        receipt = Receipt(result.digest, numbers[0], is_thinned, numbers[1])
    layout = None if result.layout is None else layout_number(ledger, result.layout)
    ledger.record(Told(run, receipt, layout, result.features, accepted, result.reason))


def layout_number(ledger: Ledger, layout: Layout) -> int:
    layouts = ledger.history.layouts
    if layouts and layouts[-1] == layout:  # far quicker than a hash of all its names
        return len(layouts) - 1
    if (number := ledger.history.layout_numbers.get(layout)) is None:
        number = len(ledger.history.layouts)
        ledger.record(Named(layout))
    return number


def is_news(history: History, run: int, result: Result, replace: bool) -> bool:
    """False if the run has this result already. Raises `InputError` if it has another and must keep it."""
    library = history.library
    if (status := library.status.item(run)) == Status.PENDING:
        return True
    receipt = history.receipts[run]
    if result.features is None:
        is_same = result.reason == library.reasons.get(run) and result.digest in ("", receipt.digest)
        if status == Status.FAILED and (is_same or not replace):
            return False
    elif status == Status.OK and _is_same(receipt, result):
        # So a run that has no observation can be given its own.
        return replace and not receipt.observation and result.kept.observation is not None
    if not replace:
        has = "a measurement" if status == Status.OK else f"failed ({library.reasons[run]})"
        raise InputError(
            f"Run {run} already has {has}, and this is a different result. Check the id. "
            "To correct the earlier result, tell it with replace=True, or --replace."
        )
    return True


def _is_same(receipt: Receipt, result: Result) -> bool:
    """Where no observation was kept, the digest may be of its values alone, or of its features."""
    if receipt.digest == result.digest or receipt.observation or result.features is None:
        return receipt.digest == result.digest
    return receipt.digest in (result.digest[:DIGEST_LETTERS], digest_of(result.features))


def run_with(history: History, point: Array, result: Result) -> int | None:
    """The run at this very point that has this result already."""
    points = history.library.points
    here = np.flatnonzero(np.abs(points[:, 0] - point[0]) < SAME_POINT).tolist()
    told = (run for run in here if run in history.receipts and np.allclose(points[run], point, 0, SAME_POINT))
    return next((run for run in told if _is_same(history.receipts[run], result)), None)


def problem_with(history: History, run: int | None, result: Result) -> str:
    """Why the result cannot stand beside the other runs, or "" if it can."""
    if result.features is None or result.layout is None:
        return ""
    problem = misfit(result.layout.shape, history.shape)
    # A wrong first result must not bind the one that corrects it.
    return problem if problem and history.library.good.tolist() != [run] else ""


def admitted(history: History, run: int | None, result: Result, vote: bool) -> Result:
    """The result as it is to be entered. One that does not fit raises `InputError`, unless by `vote`."""
    if not (problem := problem_with(history, run, result)) or result.layout is None:
        return result
    if not vote:
        raise InputError(f"{'The measurement' if run is None else f'Run {run}'} has the {problem}.")
    if problem := misfit(result.layout.shape, _agreed_shape(history)):
        return Result(None, Layout(result.layout.version), problem, result.digest, result.kept)
    return result


def _agreed_shape(history: History) -> Shape | None:
    """Counted in the order of the ids up to the first pending run, so that no race can decide the vote."""
    library = history.library
    good = library.good
    good = good[good < library.pending.min(initial=len(library))]
    shape, has_quorum = elected(history.layout_of[run].shape for run in map(int, good))
    return shape if has_quorum else None


def settle(ledger: Ledger) -> None:
    """Vote on the right shape, and fail the good runs that have another. Their observations stay."""
    history = ledger.history
    if not history.is_mixed:
        return
    shapes = {run: history.layout_of[run].shape for run in history.library.good.tolist()}
    usual = elected(shapes.values())[0]
    if problems := {run: problem for run, shape in shapes.items() if (problem := misfit(shape, usual))}:
        before = {run: (history.receipts[run], history.layout_of[run].version) for run in problems}
        ledger.record(Reopened(list(problems)))
        for run, (receipt, version) in before.items():
            enter(ledger, run, Result(None, Layout(version), problems[run]), False, receipt)
