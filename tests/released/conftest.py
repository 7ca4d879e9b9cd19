"""What users stored or typed with 0.1.0 still works. The YAML files here are that release's."""

import pytest


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MDAFLOW_CACHE", str(tmp_path_factory.getbasetemp() / "released-cache"))
    monkeypatch.delenv("MDAFLOW_DATA", raising=False)
