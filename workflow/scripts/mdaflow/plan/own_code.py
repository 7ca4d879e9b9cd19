"""All that a user's method is made of, found without running any of it."""

import ast
import os
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import find_spec
from itertools import takewhile
from pathlib import Path

from mdaflow.plan.fingerprints import digest, fingerprint, imports_in, library_file, stamp
from mdaflow.plan.project import LIBRARY


@dataclass(frozen=True)
class OwnCode:
    """A method file and its surroundings. Make one with `own_code`."""

    # The packages that hold the method file, outermost first.
    packages: list[str]
    # The folders in which its imports are looked for first.
    folders: list[str]
    # The user's top-level modules and packages, and their Python and data files.
    modules: set[str] = field(default_factory=set)
    files: set[Path] = field(default_factory=set)
    # What it imports from mdaflow, and by dotted name from other installed packages.
    library: set[Path] = field(default_factory=set)
    installed: dict[str, Path] = field(default_factory=dict)

    def fingerprint(self) -> str:
        """A hash that changes with any of the files, and when a package is installed anew."""
        dates = sorted(path.stat().st_mtime_ns for path in set(self.installed.values()))
        return digest(stamp(sorted(self.files)), fingerprint(*sorted(self.library)), dates)


def own_code(file: Path, named: Iterable[object]) -> OwnCode:
    """Follow the imports of the method `file`. Any of `named` may be a data file or a folder."""
    file = file.resolve()
    packages = list(takewhile(lambda folder: (folder / "__init__.py").exists(), file.parents))
    folders = [file.parent, *(folder.parent for folder in packages[-1:]), Path.cwd()]
    code = OwnCode([folder.name for folder in reversed(packages)], list(map(str, folders)))
    code.modules.update(code.packages[:1])
    waiting = [file, *(path for folder in packages[-1:] for path in _within(folder, "*.py"))]
    while waiting:
        if (path := waiting.pop()) not in code.files:
            code.files.add(path)
            code.files.update(filter(os.path.isfile, _paths(_strings_in(path), path.parent)))
            waiting += (found for name in imports_in(path) for found in _follow(name, code))
    for path in _paths(named, file.parent):
        code.files.update(_within(path, "*") if path.is_dir() else [path])
    return code


def _follow(name: str, code: OwnCode) -> list[Path]:
    """Note one import in `code`, and return the user's Python files that it brings."""
    top = name.partition(".")[0]
    if top == LIBRARY.name:
        code.library.update(filter(None, [library_file(name)]))
    if top in ("", LIBRARY.name, *code.modules) or not (spec := _spec(top, code.folders)):
        return []
    places = [Path(place) for place in spec.submodule_search_locations or [spec.origin or ""]]
    if {"site-packages", "dist-packages"} & set(places[0].parts):
        code.installed[name] = Path(spec.origin or places[0])
    elif places[0].is_absolute() and not places[0].is_relative_to(sysconfig.get_path("stdlib")):
        code.modules.add(top)
        return [
            path
            for place in places
            for path in (_within(place, "*.py") if place.is_dir() else [place])
        ]
    return []


def _spec(module: str, folders: list[str]) -> ModuleSpec | None:
    PathFinder.invalidate_caches()
    with suppress(ValueError):
        # An editable install may be known to its own finder alone.
        return PathFinder.find_spec(module, [*folders, *sys.path]) or find_spec(module)
    return None


def _within(folder: Path, pattern: str) -> Iterator[Path]:
    for path in folder.rglob(pattern):
        hidden = any(
            part.startswith((".", "__pycache__")) for part in path.relative_to(folder).parts
        )
        if path.is_file() and not hidden:
            yield path


def _strings_in(file: Path) -> list[object]:
    # A file that does not parse is reported when it is imported, with its line.
    with suppress(SyntaxError, ValueError):
        nodes = ast.walk(ast.parse(file.read_bytes()))
        return [node.value for node in nodes if isinstance(node, ast.Constant)]
    return []


def _paths(values: Iterable[object], beside: Path) -> Iterator[Path]:
    """What these values name in the working directory or `beside`. Lists and mappings count too."""
    for value in values:
        if isinstance(value, dict | list | tuple):
            yield from _paths(value.values() if isinstance(value, dict) else value, beside)
        elif isinstance(value, str | os.PathLike) and str(value).strip("./~"):
            name = os.path.expanduser(value)  # noqa: PTH111
            yield from filter(os.path.exists, [Path.cwd() / name, beside / name])
