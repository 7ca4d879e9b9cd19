# Needs the summary, sweeps and case studies. Makes the tables, and the run's provenance.


rule tables:
    """The leaderboard, the reproduction table and DMAPred's Tables 1 to 3."""
    input:
        summary="<results>/summary.tsv",
        saved=PLAN.saved_tables(),
        quoted=shipped("config/quoted.tsv"),
        cases=rules.case_studies.output,
        published=shipped("config/published.tsv"),
    output:
        leaderboard=report(
            "<results>/tables/leaderboard.tsv", "../report/leaderboard.rst", "Tables"
        ),
        reproduction=report(
            "<results>/tables/reproduction.tsv", "../report/reproduction.rst", "Tables"
        ),
        comparators=report(
            "<results>/tables/comparators.tsv", "../report/comparators.rst", "Tables"
        ),
        unstated=report(
            "<results>/tables/unstated_parameters.tsv",
            "../report/unstated_parameters.rst",
            "Tables",
        ),
        aucs=report("<results>/tables/dmapred_table1.tsv", "../report/dmapred_table.rst", "Tables"),
        aps=report("<results>/tables/dmapred_table2.tsv", "../report/dmapred_table.rst", "Tables"),
        tests=report(
            "<results>/tables/dmapred_table3.tsv", "../report/dmapred_table3.rst", "Tables"
        ),
    log:
        "<results>/logs/tables.log",
    benchmark:
        "<results>/benchmarks/tables.tsv"
    localrule: True
    conda:
        environment("core")
    threads: 1
    resources:
        mem_mb=memory(100),
        runtime=runtime(6),
    params:
        code=code("tables"),
        results=PLAN.saved_results(),
    script:
        "../scripts/tables.py"


rule provenance:
    """Record the inputs' checksums, the versions, the seeds and the config."""
    input:
        files=lambda w: PLAN.inputs(),
    output:
        inputs=report("<results>/provenance/inputs.tsv", "../report/provenance.rst", "Provenance"),
        versions=report(
            "<results>/provenance/versions.tsv", "../report/provenance.rst", "Provenance"
        ),
        seeds=report("<results>/provenance/seeds.tsv", "../report/provenance.rst", "Provenance"),
        config=report("<results>/provenance/config.yaml", "../report/provenance.rst", "Provenance"),
    log:
        "<results>/logs/provenance.log",
    benchmark:
        "<results>/benchmarks/provenance.tsv"
    localrule: True
    conda:
        environment("core")
    threads: 1
    resources:
        mem_mb=memory(0),
        runtime=runtime(6),
    params:
        code=code("provenance"),
        config=config,
        stamp=lambda w: PLAN.files.stamp(PLAN.inputs()),
        snakemake=snakemake.__version__,
        under_conda=PLAN.under_conda,
    script:
        "../scripts/provenance.py"


rule compare:
    """Fail unless this run's summary agrees with the published one."""
    input:
        yours=lambda w: PLAN.real("<results>/summary.tsv"),
        published=shipped("docs/tables/summary.tsv"),
    log:
        "<results>/logs/compare.log",
    localrule: True
    conda:
        environment("core")
    threads: 1
    resources:
        mem_mb=memory(0),
        runtime=runtime(6),
    script:
        "../scripts/compare.py"
