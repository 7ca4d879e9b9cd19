"""Tiny references, made up for tests: a few MeSH headings, ontology labels and miRBase loci."""

from xml.sax.saxutils import escape

from openpyxl import Workbook

from mdaflow.data.references import References

TREES = {
    "Neoplasms": "C04",
    "Breast Neoplasms": "C04.1",
    "Lung Neoplasms": "C04.2",
    "Carcinoma, Non-Small-Cell Lung": "C04.2.1",
    "Stomach Neoplasms": "C04.3",
    "Carcinoma, Hepatocellular": "C04.4",
    "Urinary Bladder Neoplasms": "C04.5",
    "Leukemia": "C04.6",
    "Hepatitis B": "C02.1",
    "Alzheimer Disease": "C10.1",
    "Brain Infarction": "C10.2",
    "Cerebral Infarction": "C10.2.1",
    "Heart Diseases": "C14",
    "Heart Failure": "C14.1",
    "Myocardial Infarction": "C14.2",
    "Inferior Wall Myocardial Infarction": "C14.2.1",
    "Diabetes Mellitus, Type 1": "C18.1",
    "Diabetes Mellitus, Type 2": "C18.2",
    "Sjogren's Syndrome": "C20.1",
    "Heart": "A07",
}
IDS = {heading: f"D{900_000 + number}" for number, heading in enumerate(TREES)}
LABELS = [
    (1, "mammary tumor", ["Breast Neoplasms"]),
    (2, "weak heart", ["Heart Diseases", "Heart Failure"]),
]
# Each locus: its accession's number, and its mature products.
LOCI = {
    "hsa-let-7a-1": (1, ["hsa-let-7a-5p"]),
    "hsa-let-7b": (2, ["hsa-let-7b-5p"]),
    "hsa-mir-16-1": (3, ["hsa-miR-16-5p", "hsa-miR-16-1-3p"]),
    "hsa-mir-16-2": (4, ["hsa-miR-16-5p", "hsa-miR-16-2-3p"]),
    "hsa-mir-21": (5, ["hsa-miR-21-5p", "hsa-miR-21-3p"]),
    "hsa-mir-200a": (6, ["hsa-miR-200a-3p"]),
    "hsa-mir-200b": (7, ["hsa-miR-200b-3p"]),
    "hsa-mir-203a": (8, ["hsa-miR-203a-3p"]),
    "hsa-mir-203b": (9000, ["hsa-miR-203b-3p"]),
}
FORMER = {"hsa-mir-203a": "hsa-mir-203;", "hsa-miR-203a-3p": "hsa-miR-203;"}
MATURES = dict.fromkeys(mature for _, matures in LOCI.values() for mature in matures)
MATURE_CODES = {mature: f"MIMAT{number:07}" for number, mature in enumerate(MATURES, 1)}


def descriptor_lines(records):
    """From (id, heading, tree numbers, entry terms), laid out as the table of MeSH 2024 is."""
    return [f"{code}\t{h}\t{'|'.join(terms)}\t{'|'.join(n)}\t" for code, h, n, terms in records]


def tiny_files():
    gff = ["##gff-version 3"]
    for locus, (number, matures) in LOCI.items():
        place, code = f"{number}00\t{number}80\t.\t+\t.", f"MI{number:07}"
        gff.append(
            f"chr1\t.\tmiRNA_primary_transcript\t{place}\tID={code};Alias={code};Name={locus}"
        )
        gff += [
            f"chr1\t.\tmiRNA\t{place}\tID=x;Alias={MATURE_CODES[m]};Name={m};Derives_from={code}"
            for m in matures
        ]
    names = {f"MI{number:07}": locus for locus, (number, _) in LOCI.items()}
    names |= {code: mature for mature, code in MATURE_CODES.items()}
    lines = {
        "mesh-2024-descriptors.tsv": descriptor_lines(
            (IDS[heading], heading, [number], ()) for heading, number in TREES.items()
        ),
        "mirbase-aliases.txt": [
            "MI0000569\tmmu-mir-21;mmu-mir-21a;",
            *(f"{code}\t{FORMER.get(name, '')}{name};" for code, name in names.items()),
        ],
        "mirgenedb-2-human.csv": ["MirGeneDB_ID;MiRBase_ID", "Hsa-Mir-8-P2a;hsa-mir-200b"],
        "mtrees2019.bin": [f"{heading};{number}" for heading, number in TREES.items()],
        "mesh-2017-ids.txt": [
            "\ufeffTree Number\tDesc Ui\tTerm",
            *(f"{number}\t{IDS[heading]}\t{heading}" for heading, number in TREES.items()),
        ],
        "do-mesh.tsv": [
            "id\tlabel\txrefs",
            *(
                f'"DOID:{number}"\t"{label}"\t"{"|".join("MESH:" + IDS[h] for h in headings)}"'
                for number, label, headings in LABELS
            ),
        ],
        "do-omim.tsv": ["id\tlabel\txrefs", '"DOID:1"\t"mammary tumor"\t"MIM:100001"'],
        "mimminer-sparse.txt": ["MIM100001\t0.5\tMIM100002"],
        "mirbase-22-hsa.gff3": gff,
        "mirbase-22-mature.fa": [
            ">mmu-miR-21a-5p MIMAT0009999 Mus musculus\nGGGG",
            *(f">{m} {code} Homo sapiens\nACGU\nacgu" for m, code in MATURE_CODES.items()),
        ],
        "mirtarbase-strong.csv": [
            "miRNA,Target Gene,Species (Target Gene),Support Type,References (PMID)",
            "hsa-miR-21-5p,GENE1,Homo sapiens,Functional MTI,20000001",
            "hsa-miR-21-5p,GENE2,Homo sapiens,Non-Functional MTI,20000002",
            "hsa-miR-21-5p,Gene3,Mus musculus,Functional MTI,20000003",
            "mmu-miR-21a-5p,GENE4,Homo sapiens,Functional MTI,20000004",
        ],
    }
    return {name: "\n".join(rows) + "\n" for name, rows in lines.items()}


def tiny_references(folder, more_lines=None, **own):
    for name, text in tiny_files().items():
        more = "".join(f"{line}\n" for line in (more_lines or {}).get(name, ()))
        (folder / name).write_text(text + more, encoding="utf-8")
    return References(lambda name: folder / name, **own)


def descriptor_xml(records):
    """From (id, heading, tree numbers, entry terms), laid out as NLM's files are."""
    yield '<?xml version="1.0"?>\n<!DOCTYPE DescriptorRecordSet SYSTEM "absent.dtd">\n'
    yield "<DescriptorRecordSet>\n"
    for code, heading, numbers, terms in records:
        trees = "".join(f"<TreeNumber>{number}</TreeNumber>" for number in numbers)
        names = "".join(f"<Term><String>{escape(t)}</String></Term>" for t in (heading, *terms))
        yield (
            "<DescriptorRecord><SeeRelatedList><DescriptorReferredTo><DescriptorUI>D000000"
            "</DescriptorUI><DescriptorName><String>Another</String></DescriptorName>"
            f"</DescriptorReferredTo></SeeRelatedList><DescriptorUI>{code}</DescriptorUI>"
            f"<DescriptorName><String>{escape(heading)}</String></DescriptorName>"
            f"<TreeNumberList>{trees}</TreeNumberList><ConceptList><Concept><TermList>{names}"
            "</TermList></Concept></ConceptList></DescriptorRecord>\n"
        )
    yield "</DescriptorRecordSet>\n"


def workbook(path, *sheets):
    book = Workbook()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet() if number else book.active
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path
