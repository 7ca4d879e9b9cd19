# Needs data sets. Makes a table for each sweep of the config, from a job for each cell.


rule sweep_stages:
    """Decompose each fold and fuse its similarities once, for all cells."""
    input:
        dataset=lambda w: f"<results>/datasets/{PLAN.sweeps[w.sweep].base.dataset}/dataset.npz",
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


rule sweep_cell:
    """Measure one combination of parameters."""
    input:
        dataset=lambda w: f"<results>/datasets/{PLAN.cell(w).dataset}/dataset.npz",
        stages="<results>/sweeps/{sweep}/stages.npz",
    output:
        metrics="<results>/sweeps/{sweep}/cells/{cell}.tsv",
        draws="<results>/sweeps/{sweep}/cells/{cell}.npz",
    log:
        "<results>/logs/sweep_cell/{sweep}/{cell}.log",
    benchmark:
        "<results>/benchmarks/sweep_cell/{sweep}/{cell}.tsv"
    group:
        lambda w: brief(PLAN.cell(w).seconds)
    conda:
        lambda w: environment(PLAN.cell(w).method.declared.environment)
    threads: 1
    resources:
        mem_mb=memory(lambda w: PLAN.cell(w).method.declared.megabytes),
        runtime=runtime(lambda w: PLAN.cell(w).seconds),
    params:
        code=lambda w: code("sweep_cell", PLAN.cell(w).method),
        method=lambda w: asdict(PLAN.cell(w).method),
        protocol=lambda w: PLAN.cell(w).protocol,
        design=lambda w: PLAN.cell(w).design,
        similarities=lambda w: PLAN.cell(w).similarities,
    script:
        "../scripts/sweep_cell.py"


rule sweep_table:
    """Gather the cells, mark the best, and put popularity on the same splits beside them."""
    input:
        dataset=lambda w: f"<results>/datasets/{PLAN.sweeps[w.sweep].base.dataset}/dataset.npz",
        draws=lambda w: expand(
            f"<results>/sweeps/{w.sweep}/cells/{{cell}}.npz", cell=PLAN.sweeps[w.sweep].cells
        ),
        cells=lambda w: expand(
            f"<results>/sweeps/{w.sweep}/cells/{{cell}}.tsv", cell=PLAN.sweeps[w.sweep].cells
        ),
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
