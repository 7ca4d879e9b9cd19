"""Move envs/*.yaml to the newest versions on conda-forge, and requirements.txt along with them.

Needs conda on PATH. Python stays at the oldest minor version that the package supports.
"""

import json
import re
import subprocess
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parents[1]
PIN = re.compile(r"(?<=- conda-forge::)([\w-]+)=(\S+)")
# Conda's names that PyPI spells otherwise.
ON_PYPI = {"matplotlib-base": "matplotlib", "pytorch-cpu": "torch"}


def newest(packages: set[str], python: str) -> dict[str, str]:
    """One solve for all environments, so that they agree."""
    wanted = [f"python={python}", *sorted(packages - {"python"})]
    solve = ["conda", "create", "--dry-run", "--json", "--name", "mdaflow-pins"]
    answer = subprocess.check_output([*solve, "--override-channels", "-c", "conda-forge", *wanted])
    linked = json.loads(answer)["actions"]["LINK"]
    return {entry["name"]: entry["version"] for entry in linked if entry["name"] in packages}


def lock(versions: dict[str, str], python: str) -> None:
    with TemporaryDirectory() as folder:
        constraints = Path(folder, "constraints.txt")
        constraints.write_text(
            "".join(f"{ON_PYPI.get(name, name)}=={version}\n" for name, version in versions.items())
        )
        options = "--extra dev --extra cluster --universal --no-header --no-annotate --quiet"
        command = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", *options.split()]
        pins = subprocess.check_output(
            [*command, "--python-version", python, "--constraint", constraints], cwd=ROOT, text=True
        )
    (ROOT / "requirements.txt").write_text(f"# Written by `make pins`.\n{pins}")


def main() -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    python = project["requires-python"].removeprefix(">=")
    files = {path: path.read_text() for path in (ROOT / "envs").glob("*.yaml")}
    versions = newest({name for text in files.values() for name, _ in PIN.findall(text)}, python)
    lock(versions, python)
    for path, text in files.items():
        path.write_text(PIN.sub(lambda pin: f"{pin[1]}={versions[pin[1]]}", text))


if __name__ == "__main__":
    main()
