"""miRBase: human loci, mature products, sequences and former names; and MirGeneDB's ids."""

import re

import pandas as pd

from mdaflow.errors import InputError
from mdaflow.readers.cells import read_text
from mdaflow.readers.tables import read_columns
from mdaflow.storage import File

_LOCI = ["locus", "accession", "chromosome", "start", "end", "strand"]


def read_gff(path: File) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Loci (locus, accession, chromosome, start, end, strand), matures (locus, mature, accession).

    A hairpin that lies at two places in the genome has two rows.
    """
    loci, matures, names = [], [], {}
    for row, line in enumerate(read_text(path).split("\n"), 1):
        if not line.strip() or line.startswith("#"):
            continue
        try:
            chromosome, _, kind, start, end, _, strand, _, attributes = line.strip().split("\t")
            tags = dict(re.findall(r"(\w+)=([^;]*)", attributes))
            name, accession = tags["Name"], tags["Alias"]
            if kind == "miRNA_primary_transcript":
                names[tags["ID"]] = names[accession] = name
                loci.append((name, accession, chromosome, int(start), int(end), strand))
            else:
                matures.append((names[tags["Derives_from"]], name, accession))
        except (ValueError, KeyError) as error:
            raise InputError(f"{path}, row {row}: not a line of miRBase's GFF3 file.") from error
    if not loci:
        raise InputError(f"{path} holds no miRNA loci.")
    return (
        pd.DataFrame(sorted(set(loci)), columns=_LOCI),
        pd.DataFrame(sorted(set(matures)), columns=["locus", "mature", "accession"]),
    )


def read_sequences(path: File) -> pd.DataFrame:
    """mature, accession, sequence: the human records of mature.fa."""
    records = re.findall(r"^>(hsa-\S+) +(\S+).*\n([^>]*)", read_text(path), re.MULTILINE)
    if not records:
        raise InputError(f"{path} holds no human records such as `>hsa-miR-21-5p MIMAT0000076`.")
    return pd.DataFrame(
        [(name, accession, "".join(bases.upper().split())) for name, accession, bases in records],
        columns=["mature", "accession", "sequence"],
    )


def read_history(path: File) -> dict[str, list[str]]:
    """Return every name that each human accession of aliases.txt has had, oldest first."""
    records = re.findall(r"^(MI\w+)\t(.*hsa-.*);[ \t]*$", read_text(path), re.MULTILINE)
    if not records:
        raise InputError(f"{path} holds no human lines such as `MI0000077 hsa-mir-21;`.")
    return {accession: names.split(";") for accession, names in records}


def read_mirgenedb(path: File) -> dict[str, str]:
    """Return the miRBase locus of each MirGeneDB id that has one."""
    headers = {"gene": "MirGeneDB_ID", "locus": "MiRBase_ID"}
    table = read_columns(path, list(headers), where=headers)
    table = table[table["locus"].str.startswith("hsa-")]
    return dict(zip(table["gene"].tolist(), table["locus"].tolist(), strict=True))
