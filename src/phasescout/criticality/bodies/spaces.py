"""Gymnasium's observations and actions as flat lists of numbers, which is how the config counts them."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces

from phasescout.base.arrays import Array
from phasescout.base.errors import InputError

PLAIN = (spaces.Box, spaces.Discrete, spaces.MultiBinary, spaces.MultiDiscrete)


def parts(space: spaces.Space) -> Iterator[Any]:
    """The plain spaces within `space`, in order."""
    if isinstance(space, PLAIN):
        yield space
    elif isinstance(space, spaces.Dict | spaces.Tuple):
        for part in space.values() if isinstance(space, spaces.Dict) else space:
            yield from parts(part)
    else:
        raise InputError(
            f"{space} has no fixed list of numbers to sense or set. Wrap the environment so that it uses "
            "Box, Discrete, MultiBinary or MultiDiscrete spaces, or a Dict or Tuple of them."
        )


def entries(space: spaces.Space) -> int:
    return sum(int(np.prod(part.shape)) for part in parts(space))


def limits(space: spaces.Space) -> list[tuple[float, float, bool]]:
    """Each entry's lowest and highest value, and whether it has to be a whole number."""
    found = []
    for part in parts(space):
        if isinstance(part, spaces.Box):
            low, high = part.low, part.high
        elif isinstance(part, spaces.MultiBinary):
            low, high = np.zeros(part.shape), np.ones(part.shape)
        else:
            low, high = (
                part.start,
                part.start + (part.n if isinstance(part, spaces.Discrete) else part.nvec) - 1,
            )
        whole = part.dtype.kind != "f"
        found += [
            (lowest, highest, whole) for lowest, highest in zip(np.ravel(low), np.ravel(high), strict=True)
        ]
    return found


def flattened(space: spaces.Space, value: Any) -> Array:
    """Unlike `gymnasium.spaces.flatten`, this keeps a discrete value as one number."""
    if isinstance(space, spaces.Dict):
        return np.concatenate([flattened(part, value[key]) for key, part in space.items()])
    if isinstance(space, spaces.Tuple):
        return np.concatenate([flattened(part, each) for part, each in zip(space, value, strict=True)])
    return np.ravel(value)


def assembled(space: spaces.Space, numbers: Sequence[float]) -> Any:
    """Undo `flattened`."""
    remaining = iter(numbers)

    def take(part: Any) -> Any:
        if isinstance(part, spaces.Dict):
            return {key: take(each) for key, each in part.items()}
        if isinstance(part, spaces.Tuple):
            return tuple(take(each) for each in part)
        if isinstance(part, spaces.Discrete):
            return int(next(remaining))
        return np.fromiter(remaining, part.dtype, count=entries(part)).reshape(part.shape)

    return take(space)
