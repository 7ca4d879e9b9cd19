"""What a method declares, read from its source: planning a run imports no method."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from mdaflow.errors import InputError
from mdaflow.plan.project import LIBRARY

METHODS = LIBRARY / "methods"

_SCHEMAS: dict[str, dict[str, Any]] = {
    "Count": {"type": "integer", "minimum": 1},
    "Positive": {"type": "number", "exclusiveMinimum": 0},
    "NonNegative": {"type": "number", "minimum": 0},
    "Fraction": {"type": "number", "minimum": 0, "maximum": 1},
    "bool": {"type": "boolean"},
    "int": {"type": "integer"},
    "float": {"type": "number"},
    "str": {"type": "string"},
}


@dataclass(frozen=True)
class Declaration:
    """A method file sets any of these, bar `parameters`, as a constant in capitals."""

    # A JSON schema, default included, for each keyword argument.
    parameters: dict[str, dict[str, Any]] = field(default_factory=dict)
    # A file of envs/, less its suffix.
    environment: str = "core"
    # Modules that it needs beyond mdaflow's own; where one is missing, the method is left out.
    requires: tuple[str, ...] = ()
    # Data files or folders that it reads under names that its code does not spell out.
    files: tuple[str, ...] = ()
    # False if it never reads `data.similarities`: then `all-labels` would change nothing.
    uses_similarities: bool = True
    # True if its stages gain from starting at a fit on fewer pairs.
    warm_start: bool = False
    # One fit on hmdd32, one core. They size the jobs.
    seconds: float = 1.0
    megabytes: int = 500


@cache
def built_in() -> list[str]:
    """The names of the methods that come with mdaflow."""
    return sorted(file.stem.replace("_", "-") for file in METHODS.glob("[!_]*.py"))


def locate(source: str) -> tuple[Path, str]:
    """The file and the class ("" for none) of `mdscmf`, `mine.py` or `mine.py:Class`."""
    if source in built_in():
        return METHODS / f"{source.replace('-', '_')}.py", ""
    file, suffix, name = source.rpartition(".py")
    if not suffix:
        raise InputError(
            f"unknown method {source!r}: use one of {', '.join(built_in())}, or a Python file"
        )
    path = Path(file + suffix)
    if not path.is_file():
        raise InputError(f"the method file {path} does not exist")
    return path, name.removeprefix(":")


def declaration(source: str) -> Declaration:
    """What the method `source`, named as for `locate`, declares in its file as it is now."""
    path, class_name = locate(source)
    try:
        return _declaration(path.read_bytes(), class_name)
    except (SyntaxError, ValueError) as error:
        raise InputError(f"{path} is not a method: {error}") from None


@cache
def _declaration(code: bytes, class_name: str) -> Declaration:
    body = ast.parse(code).body
    constants = dict(_constants(body))
    if class_name:
        body = _named(body, ast.ClassDef, class_name).body
        constants |= _constants(body)
    return Declaration(_parameters(_named(body, ast.FunctionDef, "score").args), **constants)


def _named(body: list[ast.stmt], kind: type[ast.ClassDef | ast.FunctionDef], name: str) -> Any:
    for node in body:
        if isinstance(node, kind) and node.name == name:
            return node
    raise ValueError(f"it does not define `{name}`")


def _constants(body: list[ast.stmt]) -> Iterator[tuple[str, Any]]:
    """However each is assigned: annotated, in a chain, or unpacked from a tuple."""
    for node in body:
        if isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                yield from _assigned(target, node.value)


def _assigned(target: ast.expr, value: ast.expr) -> Iterator[tuple[str, Any]]:
    if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
        for pair in zip(target.elts, value.elts, strict=False):
            yield from _assigned(*pair)
    name = ast.unparse(target)
    if name.isupper() and name != "PARAMETERS" and hasattr(Declaration, name.lower()):
        try:
            constant = ast.literal_eval(value)
        except ValueError:
            raise ValueError(f"`{name}` must be a literal, such as a plain number") from None
        several = isinstance(getattr(Declaration, name.lower()), tuple)
        yield name.lower(), (constant,) if several and isinstance(constant, str) else constant


def _parameters(arguments: ast.arguments) -> dict[str, dict[str, Any]]:
    parameters = {}
    for argument, default in zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True):
        if default is None or isinstance(default, ast.Name | ast.Call | ast.BinOp):
            raise ValueError(f"its parameter `{argument.arg}` needs a literal default")
        # `lambda_` in Python is `lambda` in the config.
        parameters[argument.arg.removesuffix("_")] = {
            **_schema(argument.annotation),
            "default": ast.literal_eval(default),
        }
    return parameters


def _schema(annotation: ast.expr | None) -> dict[str, Any]:
    if isinstance(annotation, ast.Subscript) and ast.unparse(annotation.value).endswith("Literal"):
        choices = ast.literal_eval(annotation.slice)
        return {"enum": list(choices) if isinstance(choices, tuple) else [choices]}
    # `training.Count` and `"Count"` are `Count`.
    name = ast.unparse(annotation).strip("'").rpartition(".")[2] if annotation else ""
    return _SCHEMAS.get(name, {})
