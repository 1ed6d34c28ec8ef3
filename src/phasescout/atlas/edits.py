"""The user's edits as an atlas reports them."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from phasescout.base.arrays import Array
from phasescout.phases.editing import Edited
from phasescout.phases.edits import Edit
from phasescout.space.axes import Choice
from phasescout.space.space import Space


@dataclass(frozen=True)
class EditInForce:
    action: str
    phases: list[int]
    """Those that now hold its runs."""
    lapse: str

    def __str__(self) -> str:
        if self.lapse:
            return f"{self.action}, which no longer holds: {self.lapse}"
        return f"{self.action}, with its runs in phase {' and '.join(map(str, self.phases))}"


def edits_in_force(edits: Sequence[Edit], edited: Edited, ids: Array, space: Space) -> list[EditInForce]:
    labels = edited.phases.labels
    return [
        EditInForce(
            _action(edit, space), edit.descendants(ids, labels) or sorted(set(edit.heirs(ids, labels))), lapse
        )
        for edit, lapse in zip(edits, edited.lapses, strict=True)
    ]


def _action(edit: Edit, space: Space) -> str:
    if edit.action == "rename":
        return f'rename to "{edit.name}"'
    if edit.action == "merge":
        return f"merge of {edit.parts.max() + 1} phases"
    axis = space.axes.get(edit.name)
    return (
        f"split by {edit.name} at {axis.values[int(edit.at)] if isinstance(axis, Choice) else f'{edit.at:g}'}"
    )


def edits_table(edits: Sequence[EditInForce]) -> pd.DataFrame:
    rows = [(number, edit.action, edit.phases, edit.lapse) for number, edit in enumerate(edits, 1)]
    return pd.DataFrame(rows, columns=["edit", "action", "phases", "lapse"])


def with_name(name: str, description: str) -> str:
    """The user's name takes the place of the words, and these join the numbers after the colon."""
    name = "" if name == description else name
    return ": ".join(filter(None, [name, description.replace(": ", ", ", 1)])) if name else description
