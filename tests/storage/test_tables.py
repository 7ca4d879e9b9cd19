import numpy as np
import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from mdaflow.storage.tables import as_text, read_matrix, read_table, write_matrix, write_table

awkward = ["=SUM(A1)", "'=1", "NA", "007", "a\tb", 'say "x"', "@x", "-", "name", "synthetic"]
names = st.sampled_from(awkward) | st.text(st.characters(categories=["L", "P", "S"]), min_size=1)


@given(st.lists(names, min_size=1), st.booleans())
def test_names_come_back_as_written(tmp_path_factory, diseases, synthetic):
    path = tmp_path_factory.mktemp("table") / "table.tsv"
    write_table(pd.DataFrame({"disease": diseases, "score": -1.5}), path, synthetic=synthetic)
    assert read_table(path).to_dict("list") == {
        "disease": diseases,
        "score": [-1.5] * len(diseases),
    }


def test_a_formula_stays_text_and_a_negative_number_a_number():
    table = pd.DataFrame({"=A1": ["=SUM(A1)"], "score": [-2.0]})
    assert as_text(table) == "'=A1\tscore\n'=SUM(A1)\t-2\n"


@given(st.lists(names, min_size=1, unique=True), st.booleans())
def test_a_matrix_keeps_its_names_and_every_bit(tmp_path_factory, labels, synthetic):
    path = tmp_path_factory.mktemp("matrix") / "matrix.tsv"
    matrix = np.random.default_rng(0).normal(size=(len(labels),) * 2).astype(np.float32)
    write_matrix(matrix, labels, labels, path, synthetic=synthetic)
    back = read_matrix(path)
    assert list(back.index) == list(back.columns) == labels
    assert np.array_equal(back.to_numpy(np.float32), matrix)
