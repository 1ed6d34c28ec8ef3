"""The parts of the scout that can be taken out, to measure what each is worth."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Tactics:
    exploring: float = 0.33
    """The share of runs that go to the emptiest places, whatever the groups are owed."""
    probing: float = 0.2
    """The share of the first runs that go between unlike neighbours. It falls as boundaries are mapped."""
    settling: float = 0.5
    """Of the other runs, the share that answers the finder's open questions, while there are any."""
    refining: float = 0.85
    """Of the rest, the share that goes to the borders between phases."""
    screening: bool = True
    """Whether a run for a group is the best of many candidates, or just the first."""
    adapting_steps: bool = True
    """Whether steps shorten for a group that they often miss."""
    learning_knobs: bool = True
    seeking_variety: bool = True
    """Whether rare varieties of a group are preferred, and varied groups get more of a long study."""
