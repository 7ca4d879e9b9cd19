import hashlib

import pytest

import mdaflow
from mdaflow.candidates.facts import FACT_LABELS
from mdaflow.errors import InputError
from mdaflow.local.config import config_of
from mdaflow.local.options import Options
from mdaflow.local.steps import Steps
from mdaflow.plan.inputs import OPTIONAL_FILES
from mdaflow.plan.sources import RawFile, manifest
from mdaflow.synthetic.files import write_synthetic_files


@pytest.fixture
def origin(tmp_path, monkeypatch):
    """Made-up files in place of the public ones, served from a folder."""
    write_synthetic_files(folder := tmp_path / "origin")
    for name in manifest():
        content, url = (folder / name).read_bytes(), (folder / name).as_uri()
        raw = RawFile(len(content), hashlib.sha256(content).hexdigest(), [url], "", "")
        monkeypatch.setitem(manifest(), name, raw)
    monkeypatch.setenv("MDAFLOW_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("MDAFLOW_DATA", raising=False)
    return folder


def test_only_the_files_that_are_needed_and_missing_are_fetched_and_only_once(origin, tmp_path):
    (own := tmp_path / "own").mkdir()
    (origin / "do-mesh.tsv").rename(own / "do-mesh.tsv")
    for downloading in (True, False):
        said = []
        steps = Steps(config_of(Options(data_dir=own)), lambda *now, said=said: said.append(now[0]))
        steps.build("hmdd32-full")
        assert ("Downloading the public files" in said) == downloading
    fetched = {path.name for path in tmp_path.glob("cache/downloads/*")}
    assert "hmdd-3.2-causal.xlsx" in fetched
    assert not {"do-mesh.tsv", "misim.zip", "hmdd-2.0-alldata.xlsx"} & fetched


def test_a_failed_download_never_falls_back_to_synthetic_files(origin, tmp_path):
    (origin / "hmdd-3.2-causal.xlsx").unlink()
    with pytest.raises(InputError, match="Cannot download hmdd"):
        Steps(config_of(Options())).build("hmdd32-full")
    assert not list(tmp_path.glob("cache/synthetic*"))


def test_a_source_of_facts_that_cannot_be_fetched_costs_only_its_columns(origin, monkeypatch):
    monkeypatch.setattr("time.sleep", lambda _: None)
    for name in OPTIONAL_FILES:
        (origin / name).rename(origin.parent / name)
    with pytest.warns(UserWarning) as warned:
        table = mdaflow.rank("breast cancer", top=3)
    assert all(any(name in str(each.message) for each in warned) for name in OPTIONAL_FILES)
    assert len(table) == 3
    assert not set(FACT_LABELS) & set(table)
    with_files = mdaflow.Options(data_dir=origin.parent)
    assert set(FACT_LABELS) <= set(mdaflow.rank("breast cancer", options=with_files))
