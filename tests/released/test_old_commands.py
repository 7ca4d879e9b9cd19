"""The commands and calls that the docs of 0.1.0 showed, on the synthetic files."""

import io
import shlex
from pathlib import Path

import pandas as pd
import pytest

import mdaflow
from mdaflow.cli import main

FILES = {
    "pairs.csv": "mirna,disease\nmiR-21,breast cancer\nhsa-miR-155-5p,breast cancer\n"
    "MIR21,lung cancer\nlet-7a,lung cancer\nmmu-miR-1,lung cancer\n",
    "aliases.csv": "alias,name\nmamma ca.,Breast Neoplasms\ncohort B,Cohort A\n"
    "miR-200,hsa-mir-200c\n",
    "lab.csv": "mirna,disease,direction\nlet-7a,breast cancer,up\n",
    "mirnas.txt": "hsa-mir-16-1\nhsa-mir-16-2\n",
    "diseases.txt": "Kuru\n",
    "mine.py": "def score(data, *, sharpness: float = 2.0):\n"
    "    return data.pairs @ data.side.semantic**sharpness\n",
}
LIST = {"disease", "mirna", "rank", "score", "lift", "fold", "beyond_popularity", "reasons"}
LIST |= {"outside_evidence", "matures", "accessions", "sequences"}
SCORES = {"mirna", "disease", "score", "rank", "known", "candidate_rank"}


@pytest.fixture(autouse=True)
def files(elsewhere):
    for name, text in FILES.items():
        Path(name).write_text(text)


def run(line):
    assert main([*shlex.split(line), "--demo"]) == 0


@pytest.mark.parametrize(
    "options",
    [
        "'breast cancer' --order lift --top all --kind disease --account rows.tsv",
        "'breast cancer' --include-recorded --seed 0 --data-dir .",
        "'mamma ca.' --pairs pairs.csv --aliases aliases.csv --outside lab.csv --no-public-outside",
    ],
)
def test_rank_has_its_options_and_columns(options, capsys):
    run(f"rank {options} --tsv")
    table = pd.read_csv(io.StringIO(capsys.readouterr().out), sep="\t")
    assert len(table)
    assert LIST | ({"already_recorded"} if "recorded" in options else set()) <= set(table)


@pytest.mark.parametrize(
    "options",
    ["", "--method mine.py --set sharpness=1 --mirnas mirnas.txt --diseases diseases.txt"],
)
def test_predict_has_its_options_and_files(options):
    run(f"predict pairs.csv --out scores.tsv {options}")
    scores = pd.read_csv("scores.tsv", sep="\t")
    assert set(scores) >= SCORES
    assert scores["known"].sum() == 4
    assert "dropped" in Path("scores.account.tsv").read_text()


@pytest.mark.filterwarnings("ignore")
def test_the_api_has_its_functions_and_arguments():
    names = {"aliases": None, "mesh_descriptors": None, "data_dir": None}
    options = mdaflow.Options(**names, outside=(), public_outside=True, demo=True, seed=0)
    listed = mdaflow.rank(
        "breast cancer",
        None,
        top=3,
        order="lift",
        kind="disease",
        include_recorded=False,
        options=options,
    )
    assert len(listed) == 3
    pairs = pd.read_csv("pairs.csv")
    scores = mdaflow.predict(
        pairs, method="popularity", parameters={}, mirnas=[], diseases=["Kuru"], options=options
    )
    assert "Kuru" in set(scores["disease"])
    assert len(mdaflow.account(pairs, options=options)) == len(pairs)
    with pytest.raises(mdaflow.UnresolvedNameError) as refusal:
        mdaflow.rank("braest cancer", options=options)
    assert isinstance(refusal.value, mdaflow.InputError)
    assert refusal.value.options
