"""Short hashes of bytes and of source files. Studies and jobs store them, so their values must stay."""

import ast
import hashlib
from pathlib import Path

HEX_DIGITS = 16
"""64 bits: a chance collision between two versions of a file is out of reach."""


def short_hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:HEX_DIGITS]


def code_hash(file: Path) -> str:
    try:
        return hash_of_code(file.read_bytes())
    except OSError:
        return "missing"


def hash_of_code(content: bytes) -> str:
    """Comments, docstrings and layout leave it alone. A file that is not Python counts byte by byte."""
    try:
        tree = ast.parse(content)
    except (SyntaxError, ValueError):
        return short_hash(content)
    _drop_bare_strings(tree)
    return short_hash(ast.dump(tree).encode())


def _drop_bare_strings(node: ast.AST) -> None:
    if isinstance(body := getattr(node, "body", None), list):
        body[:] = [
            line for line in body if not (isinstance(line, ast.Expr) and isinstance(line.value, ast.Constant))
        ]
        for child in ast.iter_child_nodes(node):
            _drop_bare_strings(child)
