"""The `mdaflow` command. Each subcommand is imported when it is chosen, so that help is instant."""

import atexit
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from mdaflow.cli.parser import BAD_INPUT, CLOSED_PIPE, INTERRUPTED, UNRESOLVED_NAME, parser
from mdaflow.cli.run import run
from mdaflow.cli.terminal import tell
from mdaflow.errors import InputError, UnresolvedNameError


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command in `argv`, or else in the process's arguments, and return its exit code."""
    if argv is None:
        _collect_seldom()
    words = list(sys.argv[1:] if argv is None else argv)
    try:
        if words[:1] == ["run"] and not {"-h", "--help"} & set(words):
            run(words[1:])
        arguments = parser().parse_args(words or ["--help"])
        import_module(f"mdaflow.cli.{arguments.command}").main(arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        # Else Python would complain when it flushes again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return CLOSED_PIPE
    except KeyboardInterrupt:
        return INTERRUPTED
    except UnresolvedNameError as error:
        return _fail(error, UNRESOLVED_NAME)
    except (InputError, OSError) as error:
        return _fail(error, BAD_INPUT)
    return 0


def _collect_seldom() -> None:
    """Garbage collection, while pandas loads and at exit, would be a fifth of a cached answer."""
    gc.set_threshold(500_000)
    atexit.register(gc.freeze)


def _fail(error: Exception, code: int) -> int:
    tell(*f"Error: {error}".split("\n"))
    return code
