"""A constraint on the parameters: a function, or a formula such as "a + b < 1"."""

import ast
import inspect
import math
from collections.abc import Callable, Collection, Mapping
from typing import Any

from phasescout.base.errors import InputError

Constraint = Callable[..., bool] | str
KNOWN = {"abs": abs, "min": min, "max": max} | {
    name: getattr(math, name) for name in ("sqrt", "exp", "log", "log10", "sin", "cos", "tan", "pi")
}
# A formula is stored with its study, and opening a study must not run somebody else's code.
SYNTAX = (
    *(ast.Expression, ast.Compare, ast.BoolOp, ast.BinOp, ast.UnaryOp, ast.Call, ast.Name, ast.Constant),
    *(ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Mod, ast.Pow, ast.Load),
    *(ast.boolop, ast.cmpop, ast.unaryop),
)


def as_test(constraint: Constraint, names: Collection[str]) -> Callable[[Mapping[str, Any]], bool]:
    """A function from all the parameters to whether they are allowed."""
    evaluate = _formula(constraint, names) if isinstance(constraint, str) else _function(constraint, names)

    def test(parameters: Mapping[str, Any]) -> bool:
        try:
            return bool(evaluate(parameters))
        except InputError:
            raise
        except Exception as error:
            raise InputError(
                f"The constraint raised {type(error).__name__}: {error}, at {dict(parameters)}. "
                "It must give true or false everywhere in the ranges."
            ) from error

    return test


def _function(function: Callable[..., bool], names: Collection[str]) -> Callable[[Mapping[str, Any]], Any]:
    if not callable(function):
        raise InputError(f'The constraint must be a function or a formula like "a < b", not {function!r}.')
    arguments = inspect.signature(function).parameters
    takes_all = any(argument.kind is argument.VAR_KEYWORD for argument in arguments.values())
    wanted = [name for name in names if takes_all or name in arguments]
    return lambda parameters: function(**{name: parameters[name] for name in wanted})


def _formula(text: str, names: Collection[str]) -> Callable[[Mapping[str, Any]], Any]:
    try:
        tree = ast.parse(text.strip(), mode="eval")
    except SyntaxError as error:
        raise InputError(f'The constraint {text!r} is not a formula like "a + b < 1": {error.msg}.') from None
    for node in ast.walk(tree):
        if not isinstance(node, SYNTAX):
            raise InputError(
                f"The constraint {text!r} may hold only parameters, numbers, + - * / // % **, comparisons, "
                f"and, or, not, and {', '.join(KNOWN)}."
            )
        if isinstance(node, ast.Name) and node.id not in names and node.id not in KNOWN:
            raise InputError(f"The constraint names {node.id}, but the parameters are {', '.join(names)}.")
    if not isinstance(tree.body, ast.Compare | ast.BoolOp | ast.UnaryOp):
        raise InputError(f'The constraint {text!r} compares nothing. Write it like "a + b < 1".')
    code = compile(tree, "<constraint>", "eval")
    return lambda parameters: eval(code, {"__builtins__": KNOWN}, parameters)
