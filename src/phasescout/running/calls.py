"""One call of a user's model, whatever comes of it."""

import inspect
import traceback
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

from phasescout.base.errors import InputError
from phasescout.running.command import Command, ProgramFailed

Model = Callable[..., Any]
DEEPEST_CAUSE = 5


@dataclass(frozen=True)
class Outcome:
    returned: Any = None
    reason: str = ""
    """Empty unless the call failed."""
    traceback: str = ""


def call(model: Model, arguments: dict[str, Any]) -> Outcome:
    try:
        return Outcome(model(**arguments))
    except ProgramFailed as error:
        return Outcome(reason=str(error), traceback=f"{error.tail}\n{error}")
    except (Exception, SystemExit) as error:
        return raised(error)


def raised(error: BaseException) -> Outcome:
    """The traceback starts below the frame that caught the error.

    Ctrl-C is raised again, also where compiled code has wrapped it in another error, as numba does.
    """
    cause: BaseException | None = error
    for _ in range(DEEPEST_CAUSE):
        if isinstance(cause, KeyboardInterrupt):
            raise cause
        cause = cause and cause.__cause__
    frames = error.__traceback__.tb_next if error.__traceback__ else None
    lines = traceback.format_exception(type(error), error, frames)
    return Outcome(reason=f"{type(error).__name__}: {error}".removesuffix(": "), traceback="".join(lines))


def takes_rng(model: Model, parameters: Collection[str]) -> bool:
    """Whether the model is to be given `rng`. Refuses a model that cannot take the parameters."""
    if isinstance(model, Command):
        return model.takes_rng(parameters)
    if not callable(model):
        raise InputError(f"The model must be a function, not {type(model).__name__}. Pass it without ().")
    try:
        signature = inspect.signature(model)
    except ValueError:  # compiled functions may not say
        return False
    rng = ["rng"] if "rng" in signature.parameters else []
    try:
        signature.bind(**dict.fromkeys([*parameters, *rng]))
    except TypeError as error:
        raise InputError(
            f"The model takes ({', '.join(signature.parameters)}) and the ranges give "
            f"({', '.join(parameters)}): {error}. Each argument needs a range, a fixed value or a default, "
            "and each range an argument of its name."
        ) from None
    return bool(rng)
