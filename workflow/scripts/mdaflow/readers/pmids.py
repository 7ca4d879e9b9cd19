"""PubMed ids, as people and spreadsheets write them."""

import re
from decimal import Decimal

from mdaflow.readers.missing import is_missing

NO_PMID = 0
_PMID_PREFIX = re.compile(r"pmids?\s*:?|pubmed\s*:|https?://[\w./]*pubmed[a-z./]*|^'|/$")
_GROUPED = re.compile(
    r"(\d{1,3}([,. '\N{RIGHT SINGLE QUOTATION MARK}])\d{3}(?:\2\d{3})?)([.,]0{1,2})?"
)
_WHOLE = re.compile(r"(\d{1,9})([.,]0{1,2})?")
_SCIENTIFIC = re.compile(r"\d[.,](\d+)e\+?0?(\d)")


def parse_pmids(cell: str) -> tuple[int, ...]:
    """The PubMed ids in `cell`, or `NO_PMID` alone if it is empty. Raises ValueError."""
    if cell.isdecimal() and len(cell) < 10:  # as nearly all are
        return (int(cell),)
    text = _PMID_PREFIX.sub("", cell.casefold()).strip()
    if is_missing(text) or is_missing(cell):
        return (NO_PMID,)
    if whole := _WHOLE.fullmatch(text) or _GROUPED.fullmatch(text):
        return (int(re.sub(r"\D", "", whole[1])),)
    if scientific := _SCIENTIFIC.fullmatch(text):
        if len(scientific[1]) < int(scientific[2]):
            raise ValueError("was rounded by a spreadsheet: format the column as whole numbers")
        return (int(Decimal(text.replace(",", "."))),)
    listed = re.split(r"[;,| ]+", text.strip(";,| "))
    if all(re.fullmatch(r"[1-9]\d{3,8}", pmid) for pmid in listed):
        return tuple(dict.fromkeys(map(int, listed)))
    raise ValueError("is not a PubMed id: give digits, or leave the cell empty")
