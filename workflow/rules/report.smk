# Needs every result. Makes what `snakemake --report` shows.


report: "../report/workflow.rst"


rule report_pages:
    """Put each figure and table on a page with its caption, and state the run's findings."""
    input:
        rules.results.input,
        rules.leaderboard_tables.output.comparators,
        config=rules.provenance.output.config,
    output:
        pages=report(
            directory("<results>/report_pages"),
            patterns=["{category}/{name}.html"],
            caption="../report/page.rst",
            category="{category}",
            labels={"name": "{name}"},
        ),
    log:
        "<results>/logs/report_pages.log",
    benchmark:
        "<results>/benchmarks/report_pages.tsv"
    localrule: True
    conda:
        environment("plots")
    threads: 1
    resources:
        mem_mb=memory(200),
        runtime=runtime(12),
    params:
        code=code("report_pages"),
        templates=[assets("report/viewer"), assets("report/page")],
        contents=PLAN.published(),
    script:
        "../scripts/report_pages.py"
