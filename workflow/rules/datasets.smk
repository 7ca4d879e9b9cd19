# Needs raw files. Makes each data set, with its evidence rows and an account of every raw row.


rule build_dataset:
    """Read the pairs, settle their names, and attach the side data."""
    input:
        unpack(lambda w: PLAN.files.dataset(w.dataset)),
    output:
        dataset="<results>/datasets/{dataset}/dataset.npz",
        evidence="<results>/datasets/{dataset}/evidence.tsv",
        account="<results>/datasets/{dataset}/account.tsv",
        semantic="<results>/datasets/{dataset}/semantic_similarity.tsv",
    log:
        "<results>/logs/build_dataset/{dataset}.log",
    benchmark:
        "<results>/benchmarks/build_dataset/{dataset}.tsv"
    localrule: True
    conda:
        environment("core")
    threads: 1
    resources:
        mem_mb=memory(700),
        runtime=runtime(12),
    params:
        code=code("build_dataset"),
        entry=lambda w: PLAN.files.entry(w.dataset),
        stamp=lambda w: PLAN.files.stamp(PLAN.files.dataset(w.dataset).values()),
        synthetic=config["synthetic"],
    script:
        "../scripts/build_dataset.py"


rule add_misim:
    """Add MISIM for the fits that ask for it, so that no other target downloads it."""
    input:
        dataset="<results>/datasets/{dataset}/dataset.npz",
        misim=PLAN.files.raw("misim.zip"),
    output:
        dataset="<results>/datasets/{dataset}/with_misim.npz",
    log:
        "<results>/logs/add_misim/{dataset}.log",
    benchmark:
        "<results>/benchmarks/add_misim/{dataset}.tsv"
    localrule: True
    conda:
        environment("core")
    threads: 1
    resources:
        mem_mb=memory(300),
        runtime=runtime(6),
    params:
        code=code("add_misim"),
        stamp=PLAN.files.stamp([PLAN.files.raw("misim.zip")]),
    script:
        "../scripts/add_misim.py"
