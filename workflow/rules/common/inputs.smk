# Functions: where raw files, users' files and data sets are.

from mdaflow.plan.inputs import DATASET_FILES, REFERENCE_FILES
from mdaflow.plan.sources import find, manifest


def raw(name):
    """The path of a file of the manifest, config/sources.yaml."""
    if name in config["files"]:
        return config["files"][name]
    if SYNTHETIC:
        return result(f"raw/{name}")
    return str(find(name, config["data_dir"]) or f"{DOWNLOADS}/{name}")


def shipped(path):
    """A file of mdaflow's own. The path is relative, so moving the project reruns nothing."""
    return os.path.relpath(ROOT / path)


def stamps(paths):
    """For `params:`. Snakemake alone would miss a user's file that an older one replaced."""
    made = (f"{RESULTS}/", f"{DOWNLOADS}/")
    own = [os.stat(path) for path in paths if not path.startswith(made) and os.path.exists(path)]
    return [f"{status.st_size}@{status.st_mtime_ns}" for status in own]


def reference_files(wildcards=None):
    """The named inputs from which `job_references.references` reads names and side data."""
    own = {key: path for key, path in config["names"].items() if path}
    return {name: raw(name) for name in REFERENCE_FILES} | own


def dataset_entry(wildcards):
    return config["datasets"].get(wildcards.dataset, {"base": wildcards.dataset})


def dataset_inputs(wildcards):
    entry = dataset_entry(wildcards)
    names = [*DATASET_FILES.get(entry.get("base"), ()), "misim.zip"]
    files = reference_files() | {name: raw(name) for name in names}
    if entry.get("base", "hmdd32-full") != "hmdd32-full" and "disease_similarities" not in entry:
        files = {key: path for key, path in files.items() if key not in config["names"]}
    own = [entry["pairs"]] if "pairs" in entry else []
    own += entry.get("mirna_similarities", []) + entry.get("disease_similarities", [])
    return files | {f"own_{number}": path for number, path in enumerate(own)}


def dataset_file(name="{dataset}"):
    """The input that stands for a data set; `job.dataset_folder` gives it to `load_dataset`."""
    return result(f"datasets/{name}/dataset.npz")


def evidence_files():
    """The path of each `file` of the config's `evidence`. A user's absent file is left out."""
    files = [entry["file"] for entry in config["evidence"]]
    paths = {file: raw(file) if file in manifest() else file for file in files}
    ours = set(manifest()) - set(config["files"])
    return {file: path for file, path in paths.items() if file in ours or os.path.isfile(path)}
