# What can be asked for by name.


rule all:
    """Every table, figure and list of the config."""
    default_target: True
    input:
        rules.summarise.output,
        expand("<results>/sweeps/{sweep}.tsv", sweep=PLAN.sweeps),
        rules.case_studies.output,
        rules.tables.output,
        rules.provenance.output,
        rules.paper_figures.output,
        rules.protocol_figures.output,
        rules.comparison_figures.output,
        rules.mdscmf_diagram.output,
        rules.dmapred_diagrams.output,
        rules.candidates.output,
        rules.explorer.output,


# The pages are not declared as outputs: Snakemake would delete them if the job failed.
rule publish:
    """Write docs/results.md, with its figures and tables, from this run."""
    input:
        summary=lambda w: PLAN.real("<results>/summary.tsv"),
        everything=rules.all.input,
    log:
        "<results>/logs/publish.log",
    localrule: True
    conda:
        environment("plots")
    threads: 1
    resources:
        mem_mb=memory(200),
        runtime=runtime(20),
    params:
        results=PLAN.saved_results(),
    script:
        "../scripts/publish.py"
