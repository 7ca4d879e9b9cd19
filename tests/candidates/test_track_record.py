from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from mdaflow.candidates import track_record as module
from mdaflow.candidates.track_record import precisions, track_record
from mdaflow.contract.method import Method
from mdaflow.data.build import build_dataset
from mdaflow.data.references import References
from mdaflow.evaluation.splits import Design
from mdaflow.synthetic.files import write_synthetic_files

RANKER = Method("ranker")


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    write_synthetic_files(folder := tmp_path_factory.mktemp("raw"))
    references = References(folder.joinpath)
    return *build_dataset("hmdd32-full", references), references


def test_precision_worked_by_hand():
    scores = -np.indices((50, 3))[0].astype(float)
    known, later = np.zeros((2, 50, 3), bool)
    known[:2, :2] = True
    listed = ~known
    listed[2, 0] = False
    # In the first list: left out as recorded, 10th, 11th and 31st. The second gains nothing.
    later[[2, 12, 13, 33], 0] = later[0, 2] = True
    table = precisions({"score": scores}, known, listed, later)
    value = table.set_index(["known_mirnas", "ordering", "metric"])["value"].to_dict()
    assert value["1 or more", "score", "precision_10"] == pytest.approx(1 / 10 / 2)
    assert value["1 to 4", "score", "precision_30"] == pytest.approx(2 / 30 / 2)
    assert value["1 to 4", "chance", "precision_10"] == pytest.approx(3 / 47 / 2)
    assert value["0", "score", "precision_10"] == pytest.approx(1 / 10)
    assert set(table["known_mirnas"]) == {"1 or more", "1 to 4", "0"}
    assert table.loc[0, ["low", "high"]].tolist() == pytest.approx([0, 0.1])


def test_later_papers_shape_no_list(demo, monkeypatch):
    dataset, account, references = demo
    calls = []
    monkeypatch.setattr(module, "precisions", lambda *a: calls.append(a) or precisions(*a))
    design, evidence = Design(), dataset.evidence
    moved = evidence["disease"].where(evidence["pmid"] < design.cutoff_pmid, 0)
    for rows in (evidence, evidence.assign(disease=moved)):
        track_record(
            replace(dataset, evidence=rows), [account], references, Method("recent"), RANKER, design
        )
    (orderings, known, listed, later, _), (others, _, other_listed, other_later, _) = calls
    assert list(orderings) == ["score", "lift", "popularity"]
    assert all((orderings[name] == others[name]).all() for name in orderings)
    assert (listed == other_listed).all()
    assert (later != other_later).any()
    assert (~listed & ~known).any(), "the already recorded are left out"


def test_without_pmids_the_table_is_empty(demo):
    dataset, account, references = demo
    undated = replace(dataset, evidence=dataset.evidence.assign(pmid=0, year=0))
    empty = track_record(undated, [account], references, RANKER, RANKER, Design())
    full = track_record(dataset, [account], references, RANKER, RANKER, Design())
    assert empty.empty
    pd.testing.assert_index_equal(empty.columns, full.columns)
