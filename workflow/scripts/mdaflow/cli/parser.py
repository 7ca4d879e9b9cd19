"""The command line's options and help."""

import argparse
from dataclasses import fields
from pathlib import Path
from typing import Any

from mdaflow.local.options import Options

BAD_INPUT = 1
UNRESOLVED_NAME = 3
INTERRUPTED = 130
CLOSED_PIPE = 141

_EPILOG = f"""\
examples:
  mdaflow rank "breast cancer"
  mdaflow predict pairs.csv --out scores.tsv
  mdaflow run --demo

exit codes:
  0  done
  {BAD_INPUT}  bad input, a file that cannot be fetched or written, or a failed job or check
  2  wrong options
  {UNRESOLVED_NAME}  an unknown or ambiguous name

environment:
  MDAFLOW_DATA   a folder that is searched for the public files before any is downloaded
  MDAFLOW_CACHE  where rank and predict keep downloads and fits (default: your cache folder)"""

_RANK = """\
List the likeliest new pairs of a disease or a miRNA, with reasons and outside evidence.
The first call fetches the public files and fits the ranker; later calls answer from that fit.

examples:
  mdaflow rank "breast cancer" --top 30
  mdaflow rank "breast cancer" --order lift --out candidates.xlsx
  mdaflow rank miR-21-5p
  mdaflow rank D003924 --pairs my-pairs.csv"""

_PREDICT = """\
Score every miRNA for every disease, learning from PAIRS and label-free side data alone.
The output has a row for each pair: mirna, disease, score, rank (within the disease) and known.
Beside it, NAME.account.tsv says what became of each row of PAIRS."""

_CHECK = """\
Fit a method five times, and check the shape of its scores, that they are finite, that one seed
gives the same scores twice, and that swapping the hidden pairs for others changes none of them.
The exit code is 1 if a check fails."""

_RUN = """\
Run the workflow in the current folder; the results go to results/. Every option but the two
below goes to Snakemake (see `snakemake --help`), on all cores unless you say otherwise.
A config or a profile that is not in the folder is taken from the package, as config/demo.yaml is.

examples:
  mdaflow run --demo
  mdaflow run --quick --cores 2
  mdaflow run --quick --configfile mine.yaml --dry-run
  mdaflow run results/explorer.html"""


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

    def command(name: str, summary: str, description: str, **more: Any) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=description, **plain, **more)

    _rank(command("rank", "list the candidates of a disease or a miRNA", _RANK))
    _predict(command("predict", "score every pair from your own table", _PREDICT))
    _check(command("check", "test your own method against the contract", _CHECK))
    usage = "mdaflow run [--demo | --quick] [snakemake options] [targets]"
    run = command("run", "run the whole workflow", _RUN, usage=usage)
    run.add_argument("--demo", action="store_true", help="synthetic data, offline")
    run.add_argument("--quick", action="store_true", help="real data, fewer repeats")
    return main


def _rank(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("name", metavar="NAME", nargs="+", help="a disease or a miRNA, by any name or id")
    add("--top", type=_top, default=30, metavar="N", help="how many to list, or all (default: 30)")
    add(
        "--order",
        choices=["score", "lift"],
        default="score",
        help="score: most likely first (default); lift: disease-specific first",
    )
    add("--kind", choices=["disease", "mirna"], help="what NAME is, if it could be either")
    add(
        "--include-recorded",
        action="store_true",
        help="keep candidates already recorded under another name or a narrower heading",
    )
    output = command.add_mutually_exclusive_group().add_argument
    output("--tsv", action="store_true", help="print TSV, not a readable table")
    output("--out", type=Path, metavar="FILE", help="write a .tsv, .csv or .xlsx file")
    add("--pairs", **_FILES, help="learn from your own pairs alone; may be repeated")
    add("--dataset", metavar="NAME", help="learn from this data set of the config")
    add("--account", type=Path, metavar="FILE", help="write what became of each input row")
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
    add("--mirnas", **_FILES, help="miRNAs to score as well, a name a line")
    add("--diseases", **_FILES, help="diseases to score as well, a name a line")
    add("--account", type=Path, metavar="FILE", help="where the account goes, if not beside --out")
    _shared(command, but=_OUTSIDE)


def _check(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("method", metavar="METHOD", help="a Python file, FILE.py:CLASS, or a method's name")
    add("--set", **_SET)
    add("--dataset", metavar="NAME", help="fit on this data set, not on a small synthetic one")
    _shared(command, but=_OUTSIDE)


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


_FILES: dict[str, Any] = {"type": Path, "action": "append", "default": [], "metavar": "FILE"}
_SET: dict[str, Any] = {
    "type": _setting,
    "action": "append",
    "default": [],
    "metavar": "KEY=VALUE",
    "help": "a parameter of the method; may be repeated",
}
_OUTSIDE = ("outside", "public_outside")
