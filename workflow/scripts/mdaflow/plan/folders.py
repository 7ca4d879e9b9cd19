"""Refuse a config under which a run would replace the user's files, or mix real and synthetic."""

from collections.abc import Iterable
from pathlib import Path

from mdaflow.errors import InputError
from mdaflow.plan.config import Config
from mdaflow.plan.sources import manifest

# It stands beside synthetic raw files.
NOTICE = "SYNTHETIC.txt"
# All that a run writes into its results folder, but for logs.
OUTPUTS = (
    *("candidates", "datasets", "evaluation", "exchange", "figures", "papers", "provenance"),
    *("scores", "sweeps", "tables", "candidates.tsv", "comparisons.tsv", "costs.tsv"),
    *("explorer.html", "left_out.tsv", "report_pages", "summary.tsv"),
)


def check_results(config: Config, supplied: Iterable[str]) -> None:
    """Refuse a `results` folder of the other kind, or one that holds `supplied` input files."""
    results, synthetic = Path(config["results"]), config["synthetic"]
    advice = "Give this run a `results` folder of its own."
    kinds = {_is_marked(table) for table in results.glob("datasets/*/account.tsv")}
    kinds |= {True} if (results / "raw" / NOTICE).exists() else set()
    if (not synthetic) in kinds:
        held, ours = ("real", "synthetic") if synthetic else ("synthetic", "real")
        raise InputError(f"{results} holds {held} results, and this run is {ours}. {advice}")

    written = [results / name for name in (*OUTPUTS, *["raw"] * synthetic)]
    # A run that was cut off has left at least the log of its first job.
    begun = kinds or any(results.glob("logs/build_dataset/*")) or any(results.glob("logs/synth*"))
    # Exported splits may be all that a user kept.
    begun = begun or any(results.glob("exchange/*/*/*/splits*/mirnas.tsv"))
    strangers = [] if begun else [path for path in written if _holds_anything(path)]
    strangers += _real_raw_files(results / "raw") if synthetic else []
    if strangers:
        raise InputError(f"mdaflow did not write {strangers[0]}, and could replace it. {advice}")

    folders = [config[key] for key in ("data_dir", "downloads") if config[key]]
    for path in map(Path, [*supplied, *folders]):
        if any(path.resolve().is_relative_to(output.resolve()) for output in written):
            raise InputError(f"{path} is an input, and lies where this run writes. {advice}")


def check_real(files: Iterable[str]) -> None:
    """Refuse raw `files` of a real run that come from a folder of synthetic ones."""
    for path in map(Path, files):
        if (path.resolve().parent / NOTICE).exists():
            raise InputError(
                f"{path} is synthetic, as the {NOTICE} beside it says, and this run is not marked "
                "so. Name a folder of real files, or ask for the demo."
            )


def _is_marked(table: Path) -> bool:
    with table.open("rb") as file:
        return file.readline().rstrip().endswith(b"synthetic")


def _holds_anything(path: Path) -> bool:
    return path.is_file() or any(inner.is_file() for inner in path.rglob("*"))


def _real_raw_files(folder: Path) -> list[Path]:
    paths = {folder / name: raw for name, raw in manifest().items()}
    return [path for path, raw in paths.items() if raw.matches(path)]
