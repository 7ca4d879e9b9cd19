import hashlib

import pytest

from mdaflow.candidates import inputs
from mdaflow.errors import InputError
from mdaflow.plan import sources


@pytest.fixture
def origin(tmp_path, monkeypatch):
    """Three public files, served from a folder."""
    (folder := tmp_path / "origin").mkdir()
    entries = {}
    for name, content in {"a": b"a" * 100, "b": b"b" * 300, "c": b"c"}.items():
        (folder / name).write_bytes(content)
        digest, url = hashlib.sha256(content).hexdigest(), (folder / name).as_uri()
        entries[name] = sources.Source(len(content), digest, [url], "", "")
    for module in (sources, inputs):
        monkeypatch.setattr(module, "manifest", lambda: entries)
    monkeypatch.setenv("MDAFLOW_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("MDAFLOW_DATA", raising=False)
    return folder


def test_only_missing_files_are_fetched_once_and_with_progress(origin, tmp_path):
    (own := tmp_path / "own").mkdir()
    (own / "c").write_text("mine")
    shares = []
    for _ in range(2):
        files = inputs.Inputs(data_dir=own).fetch("abc", lambda _, done: shares.append(done))
    assert shares == pytest.approx([inputs.FETCHING_SHARE / 4, inputs.FETCHING_SHARE])
    assert [path.read_text()[:4] for path in files.values()] == ["aaaa", "bbbb", "mine"]


def test_a_failed_download_never_falls_back_to_synthetic_files(origin, tmp_path):
    (origin / "a").unlink()
    with pytest.raises(InputError, match="Cannot download a"):
        inputs.Inputs().fetch("a")
    assert [path.name for path in (tmp_path / "cache").rglob("*")] == ["downloads"]
