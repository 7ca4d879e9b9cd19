"""Say what this Python or system lacks for `make install`, before anything is installed.

It must run on the old Pythons that it refuses.
"""

import importlib.util
import os
import shutil
import sys
import sysconfig
from pathlib import Path

# The versions for which requirements.txt has wheels.
OLDEST, NEWEST = (3, 11), (3, 14)
# From this version on, pip must compile `immutables`, which Snakemake needs.
FIRST_TO_COMPILE = (3, 14)


def lacking(version: "tuple[int, int]") -> str:
    """Return a sentence on what is lacking under this Python `version`, or else nothing."""
    this = f"{sys.executable} is Python {_dotted(version)}"
    if os.name != "posix":
        return "mdaflow needs Linux or macOS. On Windows, run it under WSL."
    if not OLDEST <= version <= NEWEST:
        wanted = f"{_dotted(OLDEST)} to {_dotted(NEWEST)}"
        return f"{this}, and mdaflow needs {wanted}. Name another: make PYTHON=python3.12 ..."
    if not importlib.util.find_spec("ensurepip"):
        return f"{this} without its venv module. On Debian or Ubuntu, install python3-venv."
    if version >= FIRST_TO_COMPILE and not _can_compile():
        return (
            f"{this}, which needs a C compiler and Python's headers to build `immutables` for "
            "Snakemake. Install them, or name an older Python: make PYTHON=python3.13 ..."
        )
    return ""


def _can_compile() -> bool:
    compiler = os.getenv("CC") or sysconfig.get_config_var("CC") or "cc"
    headers = Path(sysconfig.get_path("include"), "Python.h")
    return bool(shutil.which(compiler.split()[0])) and headers.is_file()


def _dotted(version: "tuple[int, int]") -> str:
    return ".".join(map(str, version))


if __name__ == "__main__":
    problem = lacking((sys.version_info.major, sys.version_info.minor))
    sys.exit(f"Error: {problem}" if problem else 0)
