"""Lists of names, and tables of aliases."""

from mdaflow.errors import InputError
from mdaflow.readers.cells import read_lines
from mdaflow.readers.tables import header_key, header_keys, read_columns
from mdaflow.storage import File

_HEADERS = {"name", "names", *header_keys("mirna")} | {"disease", "diseases", "diseasename"}


def read_names(path: File) -> list[str]:
    """A name a line, each once. A comma belongs to the name; a header line is left out."""
    names = read_lines(path)
    if names and header_key(names[0]) in _HEADERS:
        del names[0]
    if not names:
        raise InputError(f"{path} holds no names.")
    return list(dict.fromkeys(names))


def read_aliases(path: File) -> dict[str, str]:
    """What each `alias` stands for: its `name`, of a disease or a miRNA."""
    aliases: dict[str, str] = {}
    meant: dict[str, str] = {}
    for row, alias, name in read_columns(path, ["alias", "name"]).itertuples():
        if not alias or not name:
            raise InputError(f"{path}, row {row}: give both an alias and a name.")
        earlier = meant.setdefault(alias.casefold(), name)
        if earlier.casefold() != name.casefold():
            raise InputError(f"{path}, row {row}: {alias!r} already stands for {earlier!r}.")
        aliases[alias] = earlier
    return aliases
