import pytest

from mdaflow.data.references import References
from tiny import IDS, descriptor_lines, tiny_references

# Beside those of tiny.py: heading, tree number and made-up entry terms.
MORE_HEADINGS = [
    ("Carcinoma, Squamous Cell", "C04.7", ""),
    ("Squamous Cell Carcinoma of Head and Neck", "C04.7.1", ""),
    ("Mouth Neoplasms", "C04.8", ""),
    ("Adenoma, Islet Cell", "C04.9", "Islet Cell Tumor"),
    ("Carcinoma, Islet Cell", "C04.10", ""),
    ("Pancreatic Neoplasms", "C04.11", ""),
    ("Papilloma", "C04.12", ""),
    ("Neuroendocrine Tumors", "C04.13", ""),
    ("Hepatitis A", "C02.2", ""),
    ("HIV Infections", "C02.3", ""),
    ("Measles", "C02.4", ""),
    ("Asthma", "C08.1", ""),
    ("Kidney Diseases", "C12", ""),
    ("Dermatitis, Atopic", "C17.1", ""),
    ("Hyperglycemia", "C18.3", ""),
    ("beta-Thalassemia", "C15.1", ""),
    ("Pre-Eclampsia", "C13.1", ""),
    ("Eclampsia", "C13.2", ""),
    ("Early Parting", "C13.3", "Loose Placenta"),
    ("Udder Neoplasms, Animal", "C22.1", "Udder Neoplasm"),
    ("Depressive Disorder", "F03.1", ""),
    ("Depression", "F01.1", ""),
    ("HIV", "B04.1", ""),
]
MORE_IDS = {heading: f"D{800_000 + at}" for at, (heading, _, _) in enumerate(MORE_HEADINGS)}
LINKS = [
    (11, "loose placenta", "Eclampsia"),
    (12, "asthma", "Asthma"),
    (13, "wheezer's chest", "Asthma"),
    (14, "juvenile measles", "Measles"),
    (15, "sugar excess", "Hyperglycemia"),
]


@pytest.fixture(scope="session")
def wider(tmp_path_factory):
    """The tiny references with more diseases, one that was renamed and one that was retired."""
    records = [(MORE_IDS[h], h, [n], [term] * bool(term)) for h, n, term in MORE_HEADINGS]
    ids = IDS | MORE_IDS
    more = {
        "mesh-2024-descriptors.tsv": descriptor_lines(records),
        "mtrees2019.bin": ["Parting of Old;C13.9", "Old Fever;C02.9"],
        "mesh-2017-ids.txt": [
            f"C13.9\t{ids['Early Parting']}\tParting of Old",
            "C02.9\tD700000\tOld Fever",
        ],
        "do-mesh.tsv": [f'"DOID:{n}"\t"{label}"\t"MESH:{ids[h]}"' for n, label, h in LINKS],
    }
    return tiny_references(tmp_path_factory.mktemp("wider"), more)


@pytest.fixture(scope="session")
def real(real_data):
    return References(real_data.joinpath)
