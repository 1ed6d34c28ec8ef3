"""The settings of the human-aligned search (Fig. 6 and Appendix F)."""

from typing import Any

from pydantic import Field, PositiveInt, field_validator

from phasescout.base.section import Section

RULE = "rule"
"""In place of a table: the scores are computed by Appendix F's rule."""


class AlignmentSettings(Section):
    scores: tuple[str, ...] = (RULE,)
    """For each round of scoring, a person's table or `RULE`."""
    replicates: PositiveInt = 3
    accepted_runs: PositiveInt = 3200
    min_acceptance: float = Field(0.02, gt=0, lt=1)

    @field_validator("scores", mode="before")
    @classmethod
    def _none_one_or_many(cls, scores: Any) -> Any:
        if not scores:
            return (RULE,)
        return (scores,) if isinstance(scores, str) else scores
