"""How mdaflow writes its own files, and reads them back."""

from os import PathLike

File = str | PathLike[str]
