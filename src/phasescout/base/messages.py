"""pydantic's errors as short messages that name the key and the remedy."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from typing import Any

from pydantic import ValidationError

MOST_SHOWN = 8


def explain(error: ValidationError, schema: dict[str, Any]) -> str:
    # A misspelt key makes others go missing, which is no news.
    found = [problem for problem in error.errors() if problem["type"] != "missing"] or error.errors()
    problems = list(dict.fromkeys(_explain(problem, schema) for problem in found))
    lines = [f"  {problem}" for problem in problems[:MOST_SHOWN]]
    return "\n".join(["The config is not valid, so nothing was run:", *lines])


def _explain(problem: Any, schema: dict[str, Any]) -> str:
    location = [part for part in problem["loc"] if part != "[key]"]
    key, value = ".".join(map(str, location)), problem["input"]
    match problem["type"]:
        case "extra_forbidden":
            return f"{key}: unknown key. {_suggest(location[-1], _keys_at(schema, location[:-1]))}"
        case "literal_error":
            choices = re.findall(r"'([^']*)'", problem["ctx"]["expected"])
            return f"{key}: {value!r} is unknown. {_suggest(value, choices)}"
        case "missing":
            return f"{key}: missing. Add it."
        case "value_error":
            return f"{key}: {str(problem['ctx']['error']).rstrip('.')}."
        case "model_type" | "dict_type":
            return f"{key}: {value!r} is not allowed. Give keys and values under it, or delete the line."
        case "tuple_type" | "list_type":
            return f"{key}: {value!r} is not allowed. Write a list, in square brackets."
    return f"{key}: {value!r} is not allowed. {problem['msg'].replace('Input should', 'It should')}."


def _suggest(typed: Any, choices: Sequence[str]) -> str:
    close = get_close_matches(str(typed).lower(), choices, n=1)
    return f"Did you mean {close[0]}?" if close else f"Choose from: {', '.join(choices)}."


def _keys_at(schema: dict[str, Any], location: Sequence[str | int]) -> list[str]:
    """The keys that the JSON schema allows at a place in the config."""

    def resolve(node: dict[str, Any]) -> dict[str, Any]:
        node = node.get("anyOf", [node])[0]
        return schema["$defs"][node["$ref"].rpartition("/")[2]] if "$ref" in node else node

    node = schema
    for part in location:
        inner = node.get("properties", {}).get(part) or node.get("additionalProperties") or node.get("items")
        node = resolve(inner if isinstance(inner, dict) else {})
    return list(node.get("properties", ()))
