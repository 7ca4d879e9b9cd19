# Needs metrics, curves and sweeps. Makes what a method's author puts in a paper.


rule manuscript_output:
    """One method beside its rivals: a table in LaTeX and Markdown, and ROC and PR figures."""
    input:
        dataset="<results>/datasets/{dataset}/dataset.npz",
        tables=multiext(
            "<results>/evaluation/{dataset}/{protocol}/",
            "metrics.tsv",
            "over_folds.tsv",
            "comparisons.tsv",
            "curves.tsv",
        ),
    output:
        latex="<results>/tables/manuscript/{method}/{dataset}/{protocol}.tex",
        markdown="<results>/tables/manuscript/{method}/{dataset}/{protocol}.md",
        table="<results>/tables/manuscript/{method}/{dataset}/{protocol}.tsv",
        roc=multiext(
            "<results>/figures/manuscript/{method}/{dataset}/{protocol}_roc",
            ".pdf",
            ".png",
            ".tsv",
        ),
        pr=multiext(
            "<results>/figures/manuscript/{method}/{dataset}/{protocol}_pr", ".pdf", ".png", ".tsv"
        ),
    log:
        "<results>/logs/manuscript_output/{method}/{dataset}/{protocol}.log",
    benchmark:
        "<results>/benchmarks/manuscript_output/{method}/{dataset}/{protocol}.tsv"
    conda:
        environment("plots")
    threads: 1
    resources:
        mem_mb=memory(300),
        runtime=runtime(12),
    params:
        code=code("manuscript"),
        contenders=lambda w: PLAN.contenders(w),
    script:
        "../scripts/manuscript.py"


rule tuning_table:
    """Each tuned run and what it chose, beside the best cell of its grid on the test folds."""
    input:
        tuned=[
            f"<results>/evaluation/{run['dataset']}/{run['protocol']}/{name}.tsv"
            for run in PLAN.tuned
            for name in ("metrics", "chosen")
        ],
        sweeps=expand("<results>/sweeps/{name}.tsv", name=PLAN.tuned_sweeps),
    output:
        table="<results>/tables/tuning.tsv",
    log:
        "<results>/logs/tuning_table.log",
    benchmark:
        "<results>/benchmarks/tuning_table.tsv"
    localrule: True
    conda:
        environment("core")
    threads: 1
    resources:
        mem_mb=memory(0),
        runtime=runtime(6),
    params:
        code=code("tuning_table"),
        tuned=PLAN.tuned,
        sweeps=PLAN.about(PLAN.tuned_sweeps),
        synthetic=config["synthetic"],
    script:
        "../scripts/tuning_table.py"
