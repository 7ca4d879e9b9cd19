"""A user's method: each fit starts afresh, and any change to what it is made of is seen."""

import importlib
import sys
from pathlib import Path

import numpy as np
import pytest

from mdaflow.contract.checks import check_method
from mdaflow.contract.method import Method
from mdaflow.errors import InputError
from mdaflow.evaluation.protocols import cv5
from mdaflow.evaluation.refits import Refitter
from mdaflow.evaluation.splits import Design
from toy import toy_dataset

TOY = toy_dataset()
SPLITS = list(cv5(TOY, Design()))[:2]
SETTINGS = ("all-labels", "train-only")
VOTE = "def score(data):\n    return data.similarities.wang @ data.pairs\n"


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def written(files):
    """The method in the first of these files."""
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)
    return Method(next(iter(files)))


def fitted(method):
    return method.score_all(TOY, seed=0)


KEEPERS = {
    "stages": ("", "data.stages.run('k', lambda _: {'k': wang})['k']"),
    "a global": ("KEPT = {}", "KEPT.setdefault('k', wang)"),
    "a helper's global": ("from helper import KEPT", "KEPT.setdefault('k', wang)"),
    "an installed module": ("import numpy", "vars(numpy).setdefault('kept', wang)"),
    "the side data": ("", "data.side.loci.attrs.setdefault('k', wang)"),
    "the kernel itself": ("import numpy", "numpy.multiply(wang, 2, out=wang) / 2"),
}


@pytest.mark.parametrize("order", [SETTINGS, SETTINGS[::-1]])
@pytest.mark.parametrize("keeper", KEEPERS)
def test_a_kept_kernel_reaches_no_other_fold_or_setting(keeper, order):
    head, kernel = KEEPERS[keeper]
    body = (
        f"def score(data):\n    wang = data.similarities.wang\n    return ({kernel}) @ data.pairs"
    )
    keeping = written({"mine.py": f"WARM_START = True\n{head}\n{body}", "helper.py": "KEPT = {}"})
    refitter = Refitter(TOY, keeping, order)
    for split in SPLITS:
        expected = Refitter(TOY, written({"plain.py": VOTE}), SETTINGS)(split)
        assert not np.array_equal(*expected.values())
        for setting, scores in refitter(split).items():
            assert np.array_equal(scores, expected[setting])


def uses(imports):
    return f"{imports}\ndef score(data):\n    return data.pairs + VALUE\n"


def reads(path, signature=""):
    return (
        f"from pathlib import Path\nFILES = 'd/computed'\ndef score(data{signature}):\n"
        f"    return data.pairs + int(Path({path}).read_text())\n"
    )


# The last file of each holds the value that the method adds.
LAYOUTS = {
    "a default": {"m.py": "def score(data, *, by: int = 1):\n    return data.pairs + by"},
    "a helper": {"d/m.py": uses("from helper import VALUE"), "d/helper.py": "VALUE = 1"},
    "a package": {
        "m.py": uses("from kit import VALUE"),
        "kit/__init__.py": "from .inner.deep import VALUE",
        "kit/inner/deep.py": "VALUE = 1",
    },
    "its own package": {
        "kit/models/m.py": uses("from ..core import VALUE"),
        "kit/__init__.py": "",
        "kit/models/__init__.py": "",
        "kit/core.py": "VALUE = 1",
    },
    "a package on the path": {"m.py": uses("from far import VALUE"), "lib/far.py": "VALUE = 1"},
    "a parameter's file": {"m.py": reads("at", ", *, at: str = 'w.txt'"), "w.txt": "1"},
    "a parameter's folder": {"m.py": reads("at, 'a' + 'b'", ", *, at: str = 'w'"), "w/ab": "1"},
    "a file beside it": {"d/m.py": reads("__file__).with_name('w.txt'"), "d/w.txt": "1"},
    "a declared file": {"m.py": reads("'d/com' + 'puted'"), "d/computed": "1"},
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_an_edit_changes_the_fingerprint_and_the_next_fit(layout, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path / "lib")
    files = LAYOUTS[layout]
    before = written(files)
    fingerprint, scores = before.fingerprint, fitted(before)
    assert written(files | {"unrelated.py": "", "notes.txt": ""}).fingerprint == fingerprint
    *_, last = files
    after = written(files | {last: files[last].replace("1", "7")})
    assert after.fingerprint != fingerprint
    assert np.array_equal(fitted(after), scores + 6)


def test_a_helper_that_the_caller_imported_is_read_again(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    written({"m.py": uses("from stale import VALUE"), "stale.py": "VALUE = 1"})
    importlib.import_module("stale")
    Path("stale.py").write_text("VALUE = 20")
    assert fitted(Method("m.py")).min() == 20
    assert sys.modules.pop("stale").VALUE == 1


@pytest.mark.parametrize(
    "line", ["MEGABYTES = 8000", "MEGABYTES: int = 8000", "SECONDS, MEGABYTES = 2, 8_000"]
)
def test_a_constant_is_read_however_it_is_assigned(line):
    assert written({"m.py": f"{line}\n{VOTE}"}).declared.megabytes == 8000


def test_a_constant_that_cannot_be_read_is_refused():
    with pytest.raises(InputError, match="`MEGABYTES` must be a literal"):
        _ = written({"m.py": f"MEGABYTES = 8 * 1000\n{VOTE}"}).declared


SNOOP = (
    "def score(data):\n"
    "    import sys\n    frame = sys._getframe()\n"
    "    while 'whole' not in frame.f_locals:\n        frame = frame.f_back\n"
    "    return frame.f_locals['whole'].known\n"
)
ON_DISK = (
    "import os, numpy\ndef score(data):\n    if data.similarities.setting == 'all-labels':\n"
    "        numpy.save('k', data.similarities.wang)\n"
    "    return numpy.load('k.npy') @ data.pairs if os.path.exists('k.npy') else data.pairs\n"
)


@pytest.mark.parametrize(
    ("code", "problem"),
    [
        (VOTE, None),
        ("def score(data):\n    return data.pairs.T", "shape"),
        ("def score(data):\n    return data.pairs * float('nan')", "finite"),
        ("def score(data):\n    return data.pairs.astype(str)", "finite"),
        ("def score(data):\n    return 1 / 0", "ZeroDivisionError"),
        ("import os\ndef score(data):\n    os._exit(3)", "ended its process"),
        ("import os\ndef score(data):\n    return data.pairs + os.getpid()", "Two fits differ"),
        (SNOOP, "only the hidden pairs"),
        (ON_DISK, "only the hidden pairs"),
        (f"USES_SIMILARITIES = False\n{VOTE}", "USES_SIMILARITIES"),
    ],
)
def test_each_check_can_fail(code, problem):
    problems = [c.problem for c in check_method(written({"m.py": code}), TOY) if c.problem]
    assert len(problems) == bool(problem)
    assert all(problem in each for each in problems)
