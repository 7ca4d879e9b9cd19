"""Every table of a user's gets an account."""

import pytest

from mdaflow.data.account import tally
from mdaflow.data.build import build_dataset
from mdaflow.errors import InputError
from mdaflow.readers.lists import read_names
from mdaflow.readers.pairs import NOT_A_PAIR
from tiny import tiny_references

FILES = {
    "a.csv": "mirna,disease\nmiR-21,mamma ca.\nmiR-21,Leukemia\n",
    "b.csv": "mirna,disease\nmiR-21,Leukemia\n"
    + "".join(f"novel{n},Leukemia\n" for n in range(10)),
    "listed.txt": "disease\nHepatitis B\nNA\nCohort A\nHepatitis B\n",
    "aliases.csv": "alias,name\nMamma Ca.,breast cancer\nnovel1,miR-99999\nspare,let-7b\n",
    "alike.csv": "Leukemia,breast cancer,0.5\nLeukemia,gibberish,0.25\n",
    "labelled.csv": "mirna,disease,label\nmiR-21,Leukemia,1\nlet-7b,Leukemia,0\n",
}


@pytest.fixture(scope="module")
def references(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    for name, text in FILES.items():
        (folder / name).write_text(text)
    return tiny_references(folder, aliases=folder / "aliases.csv")


@pytest.fixture(scope="module")
def built(references):
    own = references.raw
    return build_dataset(
        "mine",
        references,
        pairs=[own("a.csv"), own("b.csv")],
        mirnas=["hsa-let-7b"],
        diseases=read_names(own("listed.txt")),
        disease_similarities=[own("alike.csv")],
    )


def test_all_files_of_pairs_and_all_real_names_are_used(built):
    dataset, _ = built
    assert dataset.known.sum() == 12
    assert dataset.side.diseases == ("Breast Neoplasms", "Cohort A", "Hepatitis B", "Leukemia")


def test_one_account_lists_every_table(built):
    rows = built[1].query("file != 'b.csv' or row == 2")
    assert rows[["table", "file", "row", "outcome", "unresolved"]].to_numpy().tolist() == [
        ["pairs", "a.csv", 2, "renamed", ""],
        ["pairs", "a.csv", 3, "renamed", ""],
        ["pairs", "b.csv", 2, "merged", ""],
        ["mirnas", "", 1, "kept", ""],
        ["diseases", "listed.txt", 2, "kept", ""],
        ["diseases", "listed.txt", 3, "dropped", ""],
        ["diseases", "listed.txt", 4, "kept", "disease"],
        ["diseases", "listed.txt", 5, "merged", ""],
        ["aliases", "aliases.csv", 2, "used", ""],
        ["aliases", "aliases.csv", 3, "dropped", "mirna"],
        ["aliases", "aliases.csv", 4, "unused", ""],
        ["similarities", "alike.csv", 1, "renamed", ""],
        ["similarities", "alike.csv", 2, "unused", "disease"],
        ["similarities", "alike.csv", 1, "kept", ""],
    ]


def test_the_tally_counts_and_shows_unresolved_names(built):
    lines = tally(built[1])
    assert len(lines) == 6
    assert lines[:2] == [
        "a.csv: of 2 rows, 2 renamed.",
        "b.csv: of 11 rows, 10 kept, 1 merged. "
        "10 miRNA names were not resolved: 'novel0', 'novel1', 'novel2' and more.",
    ]


def test_a_row_labelled_0_is_no_pair(references):
    dataset, account = build_dataset("mine", references, pairs=references.raw("labelled.csv"))
    assert dataset.known.sum() == 1
    assert f"1 dropped (1: {NOT_A_PAIR})" in tally(account)[0]


def test_listed_names_of_the_wrong_side_are_refused(references):
    with pytest.raises(InputError, match=r"list of diseases.*holds miRNAs"):
        build_dataset("mine", references, pairs=references.raw("a.csv"), diseases=["miR-21"])
