"""`mdaflow check`."""

from argparse import Namespace

from mdaflow.cli.parser import options_of
from mdaflow.cli.terminal import printable, progress_shown
from mdaflow.errors import InputError
from mdaflow.local.check import checks_of


def main(arguments: Namespace) -> None:
    """Print each check's result. A failure is raised, for its exit code."""
    name, options = arguments.method, options_of(arguments)
    with progress_shown() as progress:
        checks = checks_of(name, dict(arguments.set), options, progress)
    for check in checks:
        print(f"{'FAILED' if check.problem else 'passed'}  {check.name}", flush=True)
        for line in check.problem.splitlines():
            print(f"        {printable(line)}", flush=True)
    if failed := [check.name for check in checks if check.problem]:
        raise InputError(f"{name} failed: {'; '.join(failed)}.")
