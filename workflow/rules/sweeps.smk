# Needs data sets. Makes a table for each sweep of the config, from a job for each batch of its cells.


rule sweep_stages:
    """Decompose each fold and fuse its similarities once, for all cells."""
    input:
        dataset=lambda w: PLAN.files.archive(
            PLAN.sweeps[w.sweep].base.dataset, PLAN.sweeps[w.sweep].base.method
        ),
    output:
        stages="<results>/sweeps/{sweep}/stages.npz",
    log:
        "<results>/logs/sweep_stages/{sweep}.log",
    benchmark:
        "<results>/benchmarks/sweep_stages/{sweep}.tsv"
    conda:
        lambda w: environment(PLAN.sweeps[w.sweep].base.method.declared.environment)
    threads: 1
    resources:
        mem_mb=memory(lambda w: PLAN.sweeps[w.sweep].base.method.declared.megabytes),
        runtime=runtime(lambda w: PLAN.sweeps[w.sweep].base.seconds),
    params:
        code=lambda w: code("sweep_stages", PLAN.sweeps[w.sweep].base.method),
        method=lambda w: asdict(PLAN.sweeps[w.sweep].base.method),
        protocol=lambda w: PLAN.sweeps[w.sweep].base.protocol,
        design=lambda w: PLAN.sweeps[w.sweep].base.design,
        similarities=lambda w: PLAN.sweeps[w.sweep].base.similarities,
    script:
        "../scripts/sweep_stages.py"


rule sweep_cells:
    """Measure a few combinations of parameters, which share the job's start-up."""
    input:
        dataset=lambda w: PLAN.files.archive(
            PLAN.sweeps[w.sweep].base.dataset, *(cell.method for cell in PLAN.batch(w).values())
        ),
        stages="<results>/sweeps/{sweep}/stages.npz",
    output:
        cells="<results>/sweeps/{sweep}/batches/{batch}.npz",
    log:
        "<results>/logs/sweep_cells/{sweep}/{batch}.log",
    benchmark:
        "<results>/benchmarks/sweep_cells/{sweep}/{batch}.tsv"
    group:
        lambda w: brief(sum(cell.seconds for cell in PLAN.batch(w).values()))
    conda:
        lambda w: environment(PLAN.sweeps[w.sweep].base.method.declared.environment)
    threads: 1
    resources:
        mem_mb=memory(lambda w: PLAN.sweeps[w.sweep].base.method.declared.megabytes),
        runtime=runtime(lambda w: sum(cell.seconds for cell in PLAN.batch(w).values())),
    params:
        code=lambda w: code("sweep_cells", *(cell.method for cell in PLAN.batch(w).values())),
        cells=lambda w: {
            name: [asdict(cell.method), cell.similarities] for name, cell in PLAN.batch(w).items()
        },
        protocol=lambda w: PLAN.sweeps[w.sweep].base.protocol,
        design=lambda w: PLAN.sweeps[w.sweep].base.design,
    script:
        "../scripts/sweep_cells.py"


rule sweep_table:
    """Gather the cells, mark the best, and put popularity on the same splits beside them."""
    input:
        dataset=lambda w: f"<results>/datasets/{PLAN.sweeps[w.sweep].base.dataset}/dataset.npz",
        batches=PLAN.batches,
    output:
        table="<results>/sweeps/{sweep}.tsv",
    log:
        "<results>/logs/sweep_table/{sweep}.log",
    benchmark:
        "<results>/benchmarks/sweep_table/{sweep}.tsv"
    conda:
        environment("core")
    threads: 1
    resources:
        mem_mb=memory(300),
        runtime=runtime(30),
    params:
        code=code("sweep_table", PLAN.method("popularity")),
        protocol=lambda w: PLAN.sweeps[w.sweep].base.protocol,
        method=lambda w: PLAN.sweeps[w.sweep].base.name,
        design=lambda w: PLAN.sweeps[w.sweep].base.design,
        rows=lambda w: PLAN.sweeps[w.sweep].rows,
    script:
        "../scripts/sweep_table.py"
