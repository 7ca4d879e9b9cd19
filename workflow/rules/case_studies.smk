# Needs each paper's scores and the outside databases. Makes the papers' candidate tables.

from mdaflow.plan.papers import CASE_TABLES, RELEASES

for paper, tables in CASE_TABLES.items():

    rule:
        """Check a paper's top candidates against its own lists, outside evidence and popularity."""
        name:
            f"case_studies_{paper}"
        input:
            unpack(lambda w: PLAN.files.references()),
            dataset=f"<results>/datasets/{PLAN.papers[paper].dataset}/dataset.npz",
            scores=f"<results>/papers/{paper}/scores.tsv",
            releases=[PLAN.files.archive(name, PLAN.paper_method(paper)) for name in RELEASES],
            hmdd="<results>/datasets/hmdd32-full/account.tsv",
            outside=lambda w: list(PLAN.files.outside().values()),
            printed=shipped("config/quoted_lists.tsv"),
        output:
            lists=expand("<results>/tables/{table}.tsv", table=tables),
            summary=f"<results>/papers/{paper}/case_studies.tsv",
            account=f"<results>/papers/{paper}/outside_evidence_account.tsv",
        log:
            f"<results>/logs/case_studies/{paper}.log",
        benchmark:
            f"<results>/benchmarks/case_studies/{paper}.tsv"
        conda:
            environment("core")
        threads: 1
        resources:
            mem_mb=memory(400),
            runtime=runtime(60),
        params:
            code=code("case_studies", PLAN.paper_method(paper), PLAN.method("popularity")),
            paper=paper,
            method=asdict(PLAN.paper_method(paper)),
            seed=config["seed"],
            cases=config["papers"][paper]["cases"],
            top=config["papers"][paper]["top"],
            evidence=config["evidence"],
            paths=PLAN.files.outside(),
            stamp=PLAN.files.stamp(
                [*PLAN.files.outside().values(), *PLAN.files.references().values()]
            ),
        script:
            "../scripts/case_studies.py"


rule case_studies:
    """Gather the counts of the papers that are switched on."""
    input:
        summary=expand("<results>/papers/{paper}/case_studies.tsv", paper=PLAN.papers_on),
        account=expand(
            "<results>/papers/{paper}/outside_evidence_account.tsv", paper=PLAN.papers_on
        ),
    output:
        summary="<results>/tables/case_studies.tsv",
        account="<results>/tables/outside_evidence_account.tsv",
    log:
        "<results>/logs/case_studies.log",
    benchmark:
        "<results>/benchmarks/case_studies.tsv"
    localrule: True
    conda:
        environment("core")
    threads: 1
    resources:
        mem_mb=memory(0),
        runtime=runtime(6),
    params:
        code=code("gather"),
        synthetic=config["synthetic"],
    script:
        "../scripts/gather.py"
