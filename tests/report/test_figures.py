from dataclasses import replace

import matplotlib as mpl
import numpy as np
import pandas as pd
import pytest

from mdaflow.report.figures.catalogue import draw
from mdaflow.report.figures.matrices import MATRICES, matrices_figure
from mdaflow.report.figures.network import network_figure
from mdaflow.report.figures.style import line_styles, use_style
from mdaflow.report.results import where
from mdaflow.storage.tables import SYNTHETIC, read_table, write_table


@pytest.fixture(autouse=True)
def style():
    with mpl.rc_context():
        use_style()
        yield


def words(drawing):
    return "\n".join(text.get_text() for text in drawing.figure.findobj(mpl.text.Text))


def test_a_papers_figure_marks_samples_and_quoted_numbers(results):
    drawing = draw(results, "mdscmf_fig2")
    assert "mdscmf (sample: 15 of" in words(drawing)
    assert "gcaemda (quoted only)" in words(drawing)
    aucs = where(drawing.data, method="mdscmf", metric="auc").set_index("similarities")["value"]
    assert aucs["quoted"] == 0.954
    assert set(aucs.index) == {"train-only", "all-labels", "quoted"}
    plotted = [line.get_ydata() for axes in drawing.figure.axes for line in axes.lines]
    curve = where(drawing.data, method="mdscmf", curve="pr", similarities="all-labels")["y"]
    assert any(np.array_equal(curve.to_numpy(float), line) for line in plotted)


def test_the_leak_is_the_difference_between_the_settings(results):
    table = draw(results, "leak").data
    assert set(table["method"]) == set(results.summary["method"])
    audited = table.dropna(subset="difference")
    gains = audited["all_labels"] - audited["train_only"]
    np.testing.assert_allclose(audited["difference"], gains, atol=2e-6)
    assert set(table["protocol"]) == {"cv5"}


@pytest.mark.parametrize("name", ["mdscmf_fig4", "dmapred_sensitivity", "sweeps/mdscmf-unstated"])
def test_a_sweep_says_how_its_best_cell_was_chosen(results, name):
    drawing = draw(results, name)
    assert "chosen on test folds" in words(drawing)
    assert ("(quoted)" in words(drawing)) == ("unstated" not in name)
    assert ("popularity" in words(drawing)) == ("unstated" not in name)


@pytest.mark.parametrize("parameters", [["theta"], ["theta", "sigma", "solver"]])
def test_a_grid_may_have_any_number_of_parameters(results, tmp_path, parameters):
    table = results.table("sweeps/theta-sigma").assign(solver="fast")
    (tmp_path / "sweeps").mkdir()
    cells = table.drop_duplicates(["similarities", "metric", *parameters])
    write_table(cells, tmp_path / "sweeps/own.tsv")
    write_table(results.summary, tmp_path / "summary.tsv")
    about = results.swept["theta-sigma"] | {"defaults": dict.fromkeys(parameters, 1)}
    drawing = draw(replace(results, folder=tmp_path, swept={"own": about}), "sweeps/own")
    assert ", ".join(parameters[1:] or parameters) in words(drawing).splitlines()


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("protocols/own/next-release", "does not apply"),
        ("mdscmf_fig1", "does not run cv5 on hmdd32"),
        ("mdscmf_fig4", "no cv5 sweep"),
        ("leak", "both similarity settings"),
        ("differences_ap", "no other method"),
    ],
)
def test_a_figure_without_results_says_why(no_results, name, reason):
    drawing = draw(no_results, name)
    assert drawing.data.empty
    assert reason in words(drawing)


def test_saved_figures_repeat_exactly_and_carry_the_synthetic_mark(results, tmp_path):
    for stem in ("first", "second"):
        drawing = draw(results, "differences_auc")
        drawing.save(tmp_path / stem, synthetic=True)
    for kind in ("pdf", "png", "tsv"):
        first, second = (tmp_path / f"{stem}.{kind}" for stem in ("first", "second"))
        assert first.read_bytes() == second.read_bytes()
    assert SYNTHETIC in words(drawing)
    assert "synthetic" in first.read_text().splitlines()[0]
    assert len(read_table(first)) == len(drawing.data) > 0


def test_twenty_eight_methods_have_distinct_lines():
    styles = line_styles(f"own-{number}" for number in range(20)).values()
    assert len({(style["color"], style["linestyle"]) for style in styles}) == 28


def test_the_network_offers_the_best_unknown_pairs_and_keeps_names_as_text(tmp_path):
    mirnas, diseases = [f"m{i}" for i in range(8)], [r"$\nope$", "other"]
    scores = pd.DataFrame(np.arange(16.0).reshape(8, 2), mirnas, diseases)
    similar = [pd.DataFrame(0.5, names, names) for names in (mirnas, diseases)]
    drawing = network_figure(r"$\NOPE$", scores > 11, scores, *similar)
    assert list(where(drawing.data, edge="top candidate")["source"]) == ["m5", "m4", "m3", "m2"]
    drawing.save(tmp_path / "network", synthetic=False)
    assert network_figure("absent", scores > 11, scores, *similar).data.empty


def test_mdscmfs_diagram_shows_each_matrix_with_the_best_known_first():
    known = np.array([[0, 0], [1, 1], [0, 1]], bool)
    sizes = {"miRNAs": 3, "diseases": 2}
    matrices = {name: np.eye(sizes[down], sizes[up]) for name, (_, down, up) in MATRICES.items()}
    drawing = matrices_figure(known, matrices)
    images = [axes.images[0].get_array() for axes in drawing.figure.axes if axes.images]
    assert set(drawing.data["matrix"]) == {"pairs", *MATRICES}
    assert images[0].tolist() == [[1, 1], [1, 0], [0, 0]]
