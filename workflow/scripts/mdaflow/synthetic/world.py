"""A seeded world of miRNAs, diseases and studies, with popularity and groups planted in it."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from mdaflow.arrays import Mask

GROUPS = 4
# The case studies of the default config look these up. They are only labels here.
_CASES = ["Breast Neoplasms", "Colonic Neoplasms", "Lung Neoplasms", "Prostatic Neoplasms"]
_EVERYDAY = ["breast cancer", "colon cancer", "lung cancer", "prostate cancer"]
_CATEGORIES = ["circulation_biomarker_diagnosis_up", "genetics_GWAS", "other", "target gene"]


@dataclass(frozen=True, eq=False)
class World:
    """Everything that the synthetic files say."""

    # locus, stem, group, chromosome, start, accession
    loci: pd.DataFrame
    # stem, mature, accession, sequence
    matures: pd.DataFrame
    # heading, everyday, group, tree_number, id, doid, omim
    diseases: pd.DataFrame
    # mirna, disease, pmid, category, causality: what was reported
    reports: pd.DataFrame
    # mirna, disease: what an outside database found, reported or not
    outside: pd.DataFrame
    # mirna, disease, year: what later databases hold, with coarse dates
    later: pd.DataFrame


def make_world(seed: int = 0, stems: int = 72, diseases: int = 44) -> World:
    """A world with this many miRNAs, twin loci aside, and diseases."""
    rng = np.random.default_rng(seed)
    loci, disease_table = _loci(stems), _diseases(diseases)
    fame = np.outer(rng.lognormal(0, 0.6, len(loci)), 3 / np.sqrt(np.arange(diseases) + 4))
    alike = loci["group"].to_numpy()[:, None] == disease_table["group"].to_numpy()
    chance = (fame * np.where(alike, 0.5, 0.05)).clip(max=0.8)

    def pairs(cells: Mask) -> pd.DataFrame:
        mirna, disease = np.nonzero(cells)
        return pd.DataFrame(
            {
                "mirna": loci["locus"].to_numpy()[mirna],
                "disease": disease_table["heading"].to_numpy()[disease],
                "column": disease,
            }
        )

    reports = pairs(rng.random(chance.shape) < chance)
    reports = reports.loc[reports.index.repeat(rng.geometric(0.6, len(reports)))]
    # A study is about one disease, and reports several miRNAs.
    studies = 18_000_000 + 500_000 * rng.integers(25, size=len(reports))
    reports = reports.assign(
        pmid=studies + reports.pop("column"),
        category=rng.choice(_CATEGORIES, len(reports)),
        causality=rng.choice(["yes", "no"], len(reports), p=[0.3, 0.7]),
    )
    outside = pairs(rng.random(chance.shape) < chance).query(f"column < {len(_CASES)}")
    matures = _matures(loci, rng)
    later = pairs(rng.random(chance.shape) < 0.7 * chance).drop(columns="column")
    return World(
        loci,
        matures,
        disease_table,
        reports.reset_index(drop=True),
        outside.drop(columns="column").reset_index(drop=True),
        later.assign(year=rng.choice([2018, 2020, 2023], len(later))),
    )


def _loci(stems: int) -> pd.DataFrame:
    """Numbers past any in miRBase. Every ninth miRNA has twin loci; a group shares clusters."""
    rows = [
        (f"hsa-mir-{90001 + i}{suffix}", f"hsa-mir-{90001 + i}", i % GROUPS)
        for i in range(stems)
        for suffix in (["-1", "-2"] if i % 9 == 0 else [""])
    ]
    loci = pd.DataFrame(rows, columns=["locus", "stem", "group"])
    place = loci.groupby("group").cumcount()
    return loci.assign(
        chromosome=[f"chr{group + 1}" for group in loci["group"]],
        start=1000 + place // 3 * 1_000_000 + place % 3 * 500,
        accession=[f"MI9{i:06}" for i in loci.index],
    )


def _matures(loci: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    def bases(count: int) -> str:
        return "".join(rng.choice(list("ACGU"), count))

    seeds = [[bases(8) for _ in range(5)] for _ in range(GROUPS)]
    rows = [
        (stem, f"{stem.replace('mir', 'miR')}-{arm}", start + bases(14))
        for stem, group in loci[["stem", "group"]].drop_duplicates().to_numpy()
        for arm, start in [("5p", rng.choice(seeds[group])), ("3p", bases(8))]
    ]
    matures = pd.DataFrame(rows, columns=["stem", "mature", "sequence"])
    return matures.assign(accession=[f"MIMAT9{i:06}" for i in matures.index])


def _diseases(count: int) -> pd.DataFrame:
    """A branch of the tree for each group. The last disease lies outside category C."""
    numbers: list[str] = []
    for i in range(count):
        parent = f"C9{i}" if i < GROUPS else numbers[(i // GROUPS - 1) // 3 * GROUPS + i % GROUPS]
        numbers.append(f"{'F03' if i == count - 1 else parent}.{i + 100}")
    others = range(len(_CASES), count)
    return pd.DataFrame(
        {
            "heading": _CASES + [f"Syndrome {i}, Synthetic" for i in others],
            "everyday": _EVERYDAY + [f"made-up illness {i}" for i in others],
            "group": np.arange(count) % GROUPS,
            "tree_number": numbers,
            "id": [f"D9{i:05}" for i in range(count)],
            "doid": [f"DOID:99{i:05}" for i in range(count)],
            "omim": [str(900_000 + i) for i in range(count)],
        }
    )
