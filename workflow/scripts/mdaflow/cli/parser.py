"""The command line's options and help."""

import argparse
from dataclasses import fields
from pathlib import Path
from typing import Any

from mdaflow.cli import help as texts
from mdaflow.local.options import Options

BAD_INPUT = 1
UNRESOLVED_NAME = 3
INTERRUPTED = 130
CLOSED_PIPE = 141

_EPILOG = f"""\
examples:
  mdaflow rank "breast cancer"
  mdaflow annotate deseq2.csv --disease "breast cancer"
  mdaflow predict pairs.csv --out scores.tsv
  mdaflow run --demo

exit codes:
  0  done
  {BAD_INPUT}  bad input, a file that cannot be fetched or written, or a failed job or check
  2  wrong options
  {UNRESOLVED_NAME}  an unknown or ambiguous name

environment:
  MDAFLOW_DATA   a folder that is searched for the public files before any is downloaded
  MDAFLOW_CACHE  where the commands keep downloads and fits (default: your cache folder)"""


class _Once(argparse.Action):
    """Stores a value. Given twice, an option would else lose its first file without a word."""

    def __call__(
        self, parser: argparse.ArgumentParser, namespace: Any, value: Any, option: Any = None
    ) -> None:
        if self.type is Path and getattr(namespace, self.dest, None):
            parser.error(f"{option} takes one file: give it once")
        setattr(namespace, self.dest, value)


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> None:
        from mdaflow import __version__  # looking it up takes a moment

        print(f"mdaflow {__version__}")
        parser.exit()


def parser() -> argparse.ArgumentParser:
    """The parser of every command. Its `command` names a module of this package."""
    plain: dict[str, Any] = {"formatter_class": argparse.RawDescriptionHelpFormatter}
    about = "Predict miRNA-disease associations, and measure the predictions honestly."
    main = argparse.ArgumentParser("mdaflow", description=about, epilog=_EPILOG, **plain)
    main.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = main.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, **more: Any) -> argparse.ArgumentParser:
        summary, description = getattr(texts, name.upper()).split("\n", 1)
        added = commands.add_parser(name, help=summary, description=description, **plain, **more)
        added.register("action", None, _Once)
        return added

    for name, declare in _QUESTIONS.items():
        declare(asked := command(name))
        _answering(asked)
    _predict(command("predict"))
    _check(command("check"))
    _evaluate(command("evaluate"))
    _explore(command("explore"))
    command("fetch").add_argument(
        "folder", type=Path, nargs="?", metavar="FOLDER", help="default: where downloads are kept"
    )
    run = command("run", usage="mdaflow run [--demo | --quick] [snakemake options] [targets]")
    run.add_argument("--demo", action="store_true", help="synthetic data, offline")
    run.add_argument("--quick", action="store_true", help="real data, fewer repeats")
    return main


def _rank(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("name", metavar="NAME", nargs="*", help=_NAME)
    add("--names", **_FILE, help="many names, one a line, for one table of all their lists")
    add("--top", type=_top, default=30, metavar="N", help="how many to list, or all (default: 30)")
    add(
        "--order",
        choices=["score", "lift"],
        default="score",
        help="score: most likely first (default); lift: disease-specific first, which finds fewer",
    )
    add("--kind", **_KIND)
    add(
        "--include-recorded",
        action="store_true",
        help="keep candidates already recorded under another name or a narrower heading",
    )
    add("--account", **_FILE, help="write what became of each input row")


def _known(command: argparse.ArgumentParser) -> None:
    command.add_argument("name", metavar="NAME", nargs="+", help=_NAME)
    command.add_argument("--kind", **_KIND)


def _pair(command: argparse.ArgumentParser) -> None:
    command.add_argument("mirna", metavar="MIRNA", help="a gene, or one arm for that arm's facts")
    command.add_argument("disease", metavar="DISEASE", nargs="+", help="by any name or id")


def _annotate(command: argparse.ArgumentParser) -> None:
    command.add_argument("table", **_TABLE)
    command.add_argument("--disease", required=True, metavar="NAME", help="by any name or id")


def _enrich(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("table", **_TABLE)
    add("--background", type=Path, metavar="TABLE", help="all the miRNAs that were measured")
    add(
        "--cutoff",
        type=float,
        default=0.05,
        metavar="P",
        help="for the adjusted p-values of TABLE (default: 0.05)",
    )
    add("--plot", **_FILE, help="draw the best diseases as a .png, .pdf or .svg file")
    add("--account", **_FILE, help="write what became of each row of the tables")


def _answering(command: argparse.ArgumentParser) -> None:
    output = command.add_mutually_exclusive_group().add_argument
    output("--tsv", action="store_true", help="print every column as TSV, not a readable table")
    output("--out", **_FILE, help="write every column to a .tsv, .csv or .xlsx file")
    command.add_argument("--pairs", **_PAIRS)
    _shared(command)


def _predict(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add(
        "pairs",
        metavar="PAIRS",
        type=Path,
        nargs="+",
        help="tables of mirna, disease, perhaps pmid",
    )
    add("--out", type=Path, required=True, metavar="FILE", help="a .tsv, .csv or .xlsx file")
    add(
        "--method",
        default="ranker",
        metavar="M",
        help="ranker (default), mdscmf, dmapred, popularity, ..., or your own Python file",
    )
    add("--set", **_SET)
    add("--mirnas", **_FILE, help="miRNAs to score as well, a name a line")
    add("--diseases", **_FILE, help="diseases to score as well, a name a line")
    add("--account", type=Path, metavar="FILE", help="where the account goes, if not beside --out")
    _shared(command, but=(*_OUTSIDE, "dataset", "add"))


def _explore(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("--out", **_FILE, help="where the page goes (default: explorer.html)")
    add("--no-open", dest="open", action="store_false", help="only write the page")
    add("--pairs", **_PAIRS)
    _shared(command)


def _check(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("method", metavar="METHOD", help="a Python file, FILE.py:CLASS, or a method's name")
    add("--set", **_SET)
    _shared(command, but=(*_OUTSIDE, "add"))


def _evaluate(command: argparse.ArgumentParser) -> None:
    _check(command)
    add = command.add_argument
    tuned = "values to choose among in each split, on validation pairs; may be repeated"
    add("--grid", **_SEVERAL, type=_setting, metavar="KEY=A,B", help=tuned)
    add("--rival", **_SEVERAL, metavar="METHOD", help="test against this too; may be repeated")
    add("--protocol", **_SEVERAL, metavar="NAME", help="in place of the three; may be repeated")
    add("--pairs", **_PAIRS)
    output = command.add_mutually_exclusive_group().add_argument
    output("--tsv", action="store_true", help="print every column as TSV, not a readable table")
    output("--out", **_FILE, help="write a .tsv, .csv or .xlsx file, or tables as .tex or .md")


def options_of(arguments: argparse.Namespace) -> Options:
    """The shared options among a command's parsed `arguments`."""
    names = [field.name for field in fields(Options)]
    return Options(**{name: getattr(arguments, name) for name in names if name in arguments})


def _shared(command: argparse.ArgumentParser, but: tuple[str, ...] = ()) -> None:
    add = command.add_argument_group("names and data").add_argument
    for field in fields(Options):
        if field.name not in but:
            argument = dict(field.metadata)
            add(argument.pop("flag"), dest=field.name, default=argparse.SUPPRESS, **argument)


def _top(text: str) -> int | None:
    if text != "all" and not (text.isdecimal() and int(text) > 0):
        raise argparse.ArgumentTypeError(f"give a number from 1, or all, not {text!r}")
    return None if text == "all" else int(text)


def _setting(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"write it as KEY=VALUE, not {text!r}")
    return key, value


_QUESTIONS = {
    "rank": _rank,
    "known": _known,
    "pair": _pair,
    "annotate": _annotate,
    "enrich": _enrich,
}
_NAME = "a disease or a miRNA, by any name or id"
_FILE: dict[str, Any] = {"type": Path, "metavar": "FILE"}
_SEVERAL: dict[str, Any] = {"action": "append", "default": []}
_PAIRS: dict[str, Any] = _FILE | _SEVERAL | {"help": "use your own pairs alone; may be repeated"}
_KIND: dict[str, Any] = {
    "choices": ["disease", "mirna"],
    "help": "what NAME is, if it could be either",
}
_TABLE: dict[str, Any] = {"type": Path, "metavar": "TABLE", "help": "CSV, TSV or Excel, or a list"}
_SET: dict[str, Any] = {
    "type": _setting,
    "action": "append",
    "default": [],
    "metavar": "KEY=VALUE",
    "help": "a parameter of the method; may be repeated",
}
_OUTSIDE = ("outside", "public_outside")
