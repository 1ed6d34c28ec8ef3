"""The study that users hold: the loop, with a door to its atlas and one to running a model."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from phasescout.base.errors import InputError
from phasescout.space.axes import is_number
from phasescout.study import study as loop
from phasescout.study.events import Undone
from phasescout.study.measuring import Observes
from phasescout.study.runs import whole_number

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from phasescout.atlas.atlas import Atlas
    from phasescout.study.colours import Colours


class Study(loop.Study):
    """The runs of one search, which hands out new ones by `ask` and takes their results by `tell`."""

    # Each door imports what is behind it when it is first opened, so that `ask` and `tell` start quickly.

    def explore(
        self, model: Callable[..., Any], budget: int, *, observes: Observes | None = None, **options: Any
    ) -> "Atlas":
        """Run `model` until the study holds `budget` runs. The options are those of `phasescout.explore`."""
        from phasescout.running.exploration import run_model

        if observes is not None:
            self.remeasure(observes)
        run_model(self, model, budget, **options)
        return self.atlas()

    def refine(
        self,
        model: Callable[..., Any],
        budget: int | None = None,
        *,
        between: Sequence[int | str] | None = None,
        tolerance: float | None = None,
        **options: Any,
    ) -> "Atlas":
        """As `explore`, but the new runs go to the boundaries alone: all, or that `between` two phases.

        It ends when the study holds `budget` runs, or no `error` of `atlas.boundaries` exceeds `tolerance`.
        """
        from phasescout.api.refining import refine

        refine(self, model, budget, between, tolerance, **options)
        return self.atlas()

    def atlas(self, observes: Observes | None = None) -> "Atlas":
        """The atlas of the runs so far; with `observes`, read another way. The study stays as it is."""
        from phasescout.atlas.build import build_atlas

        atlas = build_atlas(self.view(observes), self._colours)
        if observes is None:
            self._colours.note(atlas.findings.run_colours)
        return atlas

    def rename(self, phase: int | str, name: str) -> None:
        """Name a phase, given by its number in the present atlas or by its name. "" removes the name."""
        with self.together():
            self._ledger.record(self.editor().rename(phase, name))

    def merge(self, phases: Iterable[int | str]) -> None:
        """Make these phases one, with the lowest of their numbers. The last phases take the free ones."""
        with self.together():
            self._ledger.record(self.editor().merge(phases))

    def split(self, phase: int | str, by: str, at: Any) -> None:
        """The runs whose feature or parameter `by` is above `at`, or is the choice `at`, get a new number."""
        with self.together():
            self._ledger.record(self.editor().split(phase, by, at))

    def undo(self, edit: int | None = None) -> None:
        """Take back the latest rename, merge or split, or the one with this number in `atlas.edits`."""
        with self.together():
            if not (count := len(self.library.edits)):
                raise InputError("The study has no rename, merge or split to undo.")
            number = count if edit is None else whole_number("The edit's number", edit, 1, count)
            self._ledger.record(Undone(number - 1))

    def save(self, path: str | os.PathLike[str]) -> Self:
        copied = super().save(path)
        copied._colours.note(self._colours.shown)
        return copied

    def repeat(self, model: Callable[..., Any], run: int) -> Any:
        """What `model` returns with this run's parameters and its own generator. Nothing is recorded."""
        from phasescout.running.performing import repeat

        return repeat(self, model, run)

    def retry(
        self,
        model: Callable[..., Any],
        runs: int | Iterable[int] | None = None,
        *,
        reason: str = "",
        **options: Any,
    ) -> "Atlas":
        """Make the failed runs again: all, those with these ids, or those whose reason holds this text.

        They keep their ids and seeds. The options are those of `phasescout.explore`, such as `timeout`.
        """
        from phasescout.running.exploration import retry_failed

        retry_failed(self, model, runs, reason, **options)
        return self.atlas()

    def plot_run(self, run: int) -> "Figure":
        """A figure of the run's kept observation, whatever its kind."""
        from phasescout.atlas.figures.run import run_figure

        return run_figure(self, run)

    def steer(self, scores: str | os.PathLike[str] | Mapping[int, float]) -> None:
        """Look more where the scores are high: {phase: score}, or a file saved from the atlas page.

        The file's renames, merges and splits are made too.
        """
        if isinstance(scores, Mapping):
            with self.together():
                self.steer_by_runs(self._scores_of_runs(scores))
        else:
            super().steer(scores)

    @cached_property
    def _colours(self) -> "Colours":
        from phasescout.study.colours import Colours

        return Colours(self._terms.folder.path if self._terms else None)

    def _scores_of_runs(self, scores: Mapping[int, float]) -> dict[int, float]:
        """A phase that is not named keeps a score of 1."""
        runs = self.atlas().runs.dropna(subset="phase")
        phases = sorted(set(runs["phase"].tolist()))
        for phase, score in scores.items():
            if phase not in phases:
                raise InputError(f"The study has no phase {phase!r}. Score some of the phases {phases}.")
            if not (is_number(score) and 0 <= score <= 1):
                raise InputError(f"Phase {phase} has the score {score!r}. Give a number from 0 to 1.")
        return {
            int(run): scores.get(phase, 1.0) for run, phase in zip(runs["id"], runs["phase"], strict=True)
        }
