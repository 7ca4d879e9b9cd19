"""Whether a module that a method requires will load, found out without loading it here."""

import os
import subprocess
import sys
from contextlib import suppress
from functools import cache
from importlib.util import find_spec

from mdaflow.plan.cache import cache_folder
from mdaflow.plan.fingerprints import digest, quick_stamp
from mdaflow.storage.atomic import write_text

_SEARCH_PATHS = ("PYTHONPATH", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH")
_LONGEST_CAUSE = 200


def why_unusable(module: str) -> str | None:
    """Return the end of a sentence on `module`, such as `is not installed`, or None if it loads.

    An installed module may lack a system library, as LightGBM lacks libomp on a new Mac.
    """
    if sys.modules.get(module):
        return None
    spec = find_spec(module)
    return _why_it_fails(module, spec.origin or "") if spec else "is not installed"


@cache
def _why_it_fails(module: str, file: str) -> str | None:
    """An import can take seconds, so the cache remembers a success for as long as `file` lasts."""
    key = digest(module, sys.executable, quick_stamp([file]), *map(os.getenv, _SEARCH_PATHS))
    if os.access(success := cache_folder() / "modules" / key, os.F_OK):
        return None
    program = f"import sys; sys.path[:] = {list(map(str, sys.path))}; __import__({module!r})"
    trial = subprocess.run([sys.executable, "-c", program], capture_output=True, errors="replace")
    if trial.returncode == 0:
        with suppress(OSError):
            write_text(f"{module}\n", success)
        return None
    # The error is the traceback's first line at the margin, after its heading.
    lines = trial.stderr.rpartition("(most recent call last):")[2].splitlines()
    cause = next((line for line in lines if line[:1].strip()), f"exit code {trial.returncode}")
    if "libomp" in trial.stderr:
        cause = "libomp is missing: on macOS, run `brew install libomp`"
    return f"cannot be loaded ({cause[:_LONGEST_CAUSE]})"
