import pandas as pd
import pytest

from mdaflow.data.references import References
from mdaflow.data.resolved import resolve_rows
from mdaflow.data.similarities import on_grid
from mdaflow.errors import InputError
from mdaflow.readers.limits import MAX_SPELLINGS
from mdaflow.readers.pairs import read_pairs
from tiny import tiny_references


@pytest.fixture(scope="module")
def references(tmp_path_factory):
    return tiny_references(tmp_path_factory.mktemp("references"))


def pairs(mirnas="miR-21", diseases="Leukemia", mesh_names=""):
    return pd.DataFrame({"mirna": mirnas, "disease": diseases, "mesh_name": mesh_names})


def test_own_mirnas_stay_unless_only_mirbase_is_wanted(references):
    table = pairs(["hsa-miR-16-5p", "hsa-mir-200", "novel_1", "mmu-mir-21", ""])
    rows = resolve_rows(table, references)
    assert rows["to_mirna"].tolist()[:3] == ["hsa-mir-16", "hsa-mir-200", "novel_1"]
    assert rows["dropped"].tolist() == ["", "", "", "miRNA: other species", "a name is missing"]
    assert "hsa-mir-200a | hsa-mir-200b" in rows["rule"][1]
    strict = resolve_rows(table, references, mirbase_only=True)
    assert (strict["dropped"] == "").tolist() == [True, False, False, False, False]


def test_a_name_outside_mesh_has_one_spelling_in_any_row_order(references):
    names = ["renal fibrosis", "Fibrosis, Renal", "Renal Fibrosis", "Renal Fibrosis", "A+", "A-"]
    expected = ["Renal Fibrosis"] * 4 + ["A+", "A-"]
    for step in (1, -1):
        rows = resolve_rows(pairs(diseases=names[::step]), references)
        assert rows["to_disease"].tolist() == expected[::step]


def test_mesh_names_fill_gaps_but_pass_on_no_slip(references):
    cases = [
        ("Heart Failure", "Heart Diseases", "Heart Failure"),
        (
            "Acute Myocardial Infarction",
            "Inferior Wall Myocardial Infarction",
            "Myocardial Infarction",
        ),
        ("Pump Trouble", "Heart Failure", "Heart Failure"),
        ("pump trouble", "", "Heart Failure"),
        ("Torn", "Leukemia", "Torn"),
        ("Torn", "Neoplasms", "Torn"),
        ("Mine", "No Heading", "Mine"),
    ]
    names, given, expected = map(list, zip(*cases, strict=True))
    rows = resolve_rows(pairs(diseases=names, mesh_names=given), references)
    assert rows["to_disease"].tolist() == expected


def test_too_many_names_are_refused_before_resolving():
    with pytest.raises(InputError, match="too large"):
        resolve_rows(pairs(list(map(str, range(MAX_SPELLINGS + 1)))), references=None)


def test_matrix_on_a_grid(references):
    names = ["hsa-mir-16-1", "hsa-mir-16-2", "MIR21"]
    frame = pd.DataFrame([[1, 1, 0.25], [1, 1, 0.75], [0.25, 0.75, 1]], names, names)
    merged = on_grid(frame, ["hsa-mir-21", "hsa-let-7a", "hsa-mir-16"], references.mirna_resolver)
    assert merged.tolist() == [[1, 0, 0.5], [0, 1, 0], [0.5, 0, 1]]
    assert on_grid(frame, ["hsa-mir-21", "hsa-mir-16-2"], references.mirna_resolver)[0, 1] == 0.75
    with pytest.raises(InputError, match="shares no name"):
        on_grid(frame, ["Leukemia"], references.disease_resolver)


def test_real_hmdd32_full(real_data):
    references = References(lambda name: real_data / name)
    table = read_pairs(real_data / "hmdd-3.2-causal.xlsx")
    rows = resolve_rows(table, references, mirbase_only=True).query("dropped == ''")
    assert len(rows) > 0.97 * len(table)
    assert {"hsa-mir-137", "hsa-mir-375", "hsa-mir-125b", "hsa-let-7a"} <= set(rows["to_mirna"])
    headings = dict(zip(rows["disease"], rows["to_disease"], strict=True))
    assert headings["Heart Failure"] == "Heart Failure"
    assert headings["Heart Diseases [unspecific]"] == "Heart Diseases"
    assert headings["Vascular Disease [unspecific]"] == "Vascular Diseases"
    assert headings["Pleural Mesothelioma"] == "Mesothelioma"
