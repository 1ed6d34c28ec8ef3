"""A job's recipe, and the record of how each output was made."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import Any

from phasescout.store.files import replacing
from phasescout.workflow.code import Code

RECORDS = Path("results/spec")


def digest(data: Any) -> str:
    return hashlib.sha256(json.dumps(data).encode()).hexdigest()[:20]


def file_hash(path: str | Path) -> str:
    with Path(path).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:20]


input_hash = cache(file_hash)


@cache
def file_stamp(path: str) -> str | None:
    """Changes whenever the file is written, which spares hashing the others. None if it is missing."""
    try:
        status = Path(path).stat()
    except FileNotFoundError:
        return None
    return f"{status.st_size} {status.st_mtime_ns}"


def plain(params: Mapping[str, Any]) -> dict[str, Any]:
    """As they will read back from a record: tuples become lists."""
    return json.loads(json.dumps(dict(params.items())))


@dataclass(frozen=True)
class Recipe:
    """All that decides a job's result, but for its code."""

    outputs: list[str]
    params: dict[str, Any]
    inputs: dict[str, str]
    """The hash of each input file."""

    @classmethod
    def of(cls, outputs: Iterable[str], params: Mapping[str, Any], inputs: Iterable[str]) -> "Recipe":
        return cls(list(map(str, outputs)), plain(params), {str(path): input_hash(path) for path in inputs})

    def key(self, without: str | None = None) -> str:
        params = {name: value for name, value in self.params.items() if name != without}
        return digest([self.outputs, params, list(self.inputs.items())])


@dataclass(frozen=True)
class Record:
    recipe: Recipe
    code: Code | None
    """None until the job has finished."""
    stamps: dict[str, str | None]

    @staticmethod
    def path(output: str) -> Path:
        return RECORDS / f"{output.removeprefix('results/')}.json"

    @classmethod
    def load(cls, output: str) -> "Record | None":
        try:
            fields = json.loads(cls.path(output).read_bytes())
            return cls(Recipe(**fields["recipe"]), fields["code"], fields["stamps"])
        except (FileNotFoundError, ValueError, KeyError):
            return None

    @classmethod
    def save(cls, recipe: Recipe, code: Code | None) -> None:
        record = cls(recipe, code, {path: file_stamp(path) for path in recipe.inputs})
        with replacing(cls.path(recipe.outputs[0])) as scratch:
            scratch.write_text(json.dumps(asdict(record), indent=1))
