"""What every script does around its work: keep a log, and show bad input as one message."""

import gc
import logging
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

# Scripts import this first, so that no installed mdaflow shadows the library beside the script.
# An editable install of another checkout even supplies this file. A remote script has no folder.
_beside = Path(sys.modules["__main__"].snakemake.scriptdir)
sys.path.insert(0, str(_beside if _beside.is_dir() else Path(__file__).parent))

# The imports that follow leave no garbage, and searching them for it is a sixth of a job's start.
gc.disable()

from mdaflow.errors import InputError  # noqa: E402

_LOG_ONLY = ("mdaflow.evaluation", "mdaflow.timing")


@contextmanager
def logged(snakemake: Any) -> Iterator[None]:
    """Messages go to the rule's log and to the terminal; progress and timing only to the log."""
    gc.freeze()
    gc.enable()
    job = " ".join([snakemake.rule, *snakemake.wildcards]).replace("%", "%%")
    terminal = logging.StreamHandler()
    terminal.addFilter(lambda r: r.levelno > logging.INFO or not r.name.startswith(_LOG_ONLY))
    logging.basicConfig(
        format=f"{job}: %(message)s",
        handlers=[terminal, logging.FileHandler(snakemake.log[0], "w", "utf-8")],
    )
    logging.getLogger("mdaflow").setLevel(logging.INFO)
    logging.captureWarnings(True)
    started = time.process_time()
    try:
        yield
        seconds = time.process_time() - started
        logging.getLogger("mdaflow.timing").info("%.2f s of processor time", seconds)
    except (InputError, OSError) as error:
        logging.error("Error: %s", error)
        sys.exit(1)
    except Exception:
        logging.exception("failed")
        sys.exit(1)
