"""What a long computation yields now and then, for a progress bar or a checkpoint."""

from typing import Protocol, TypeVar

from phasescout.base.arrays import Arrays


class Stage(Protocol):
    @property
    def done(self) -> int: ...

    def arrays(self) -> Arrays: ...


AnyStage = TypeVar("AnyStage", bound=Stage)
