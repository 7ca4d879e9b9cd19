"""Twin loci: genes such as mir-16-1 and mir-16-2, which give the same mature miRNA."""

import re

_LOCUS = re.compile(r"^(hsa-(?:mir|let)-[^-]+)-\d+$", re.IGNORECASE)


def without_locus(mirna: str) -> str:
    """`hsa-mir-16-1` becomes `hsa-mir-16`; a name with no locus suffix stays as it is."""
    return _LOCUS.sub(lambda name: name[1], mirna)
