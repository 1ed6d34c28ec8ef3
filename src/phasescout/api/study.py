"""The study that users hold: the loop, with a door to its atlas and one to running a model."""

import os
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from phasescout.base.errors import InputError
from phasescout.observations.objects import as_observation
from phasescout.space.axes import is_number
from phasescout.study import study as loop
from phasescout.study.events import Result

if TYPE_CHECKING:
    from phasescout.atlas.atlas import Atlas


class Study(loop.Study):
    """Each door imports what is behind it when it is first opened, so that `ask` and `tell` start quickly."""

    def explore(self, model: Callable[..., Any], budget: int, **options: Any) -> "Atlas":
        """Run `model` until the study holds `budget` runs. The options are those of `phasescout.explore`."""
        from phasescout.running.exploration import run_model

        run_model(self, model, budget, **options)
        return self.atlas()

    def atlas(self) -> "Atlas":
        from phasescout.atlas.build import build_atlas

        self.ledger.refresh()
        return build_atlas(self)

    def steer(self, scores: str | os.PathLike[str] | Mapping[int, float]) -> None:
        """Look more where the scores are high: a file saved from the atlas page, or {phase: score}."""
        if isinstance(scores, Mapping):
            with self.ledger.changing():
                self.steer_by_runs(self._scores_of_runs(scores))
        else:
            super().steer(scores)

    def _measured(self, observation: Any) -> Result:
        result = super()._measured(observation)
        if result.features is None or not self._previews:
            return result
        from phasescout.atlas.glimpses import preview

        return replace(result, preview=preview(as_observation(observation, self.kind)))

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
