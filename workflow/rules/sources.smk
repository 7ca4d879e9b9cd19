# Needs config/sources.yaml. Makes the raw files that the user has not supplied.

from mdaflow.plan.sources import manifest, set_aside_if_damaged

if workflow.is_main_process and not SYNTHETIC:
    for file, source in manifest().items():
        set_aside_if_damaged(source, Path(DOWNLOADS, file))


rule download:
    """Fetch and verify a raw file. It runs where Snakemake does: nodes need no internet."""
    output:
        file=os.path.join(DOWNLOADS, "{file}"),
    log:
        os.path.join(DOWNLOADS, "logs", "{file}.log"),
    wildcard_constraints:
        file="|".join(map(re.escape, manifest())),
    localrule: True
    conda:
        environment("core")
    threads: 1
    resources:
        mem_mb=memory(100),
        runtime=minutes(1),
    script:
        "../scripts/download.py"


rule synthesise:
    """Write seeded synthetic files in the raw formats."""
    output:
        files=[result(f"raw/{file}") for file in manifest()],
        notice=result("raw/SYNTHETIC.txt"),
    log:
        log_file("synthesise"),
    benchmark:
        benchmark_file("synthesise")
    localrule: True
    conda:
        environment("core")
    threads: 1
    resources:
        mem_mb=memory(200),
        runtime=minutes(0.1),
    params:
        code=code("synthesise"),
    script:
        "../scripts/synthesise.py"
