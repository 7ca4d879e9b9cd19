# Needs each paper's scores and the outside databases. Makes the papers' candidate tables.


rule case_studies:
    """Check each case's top candidates against outside evidence, chance and popularity."""
    input:
        **PLAN.files.references(),
        mdscmf_dataset=f"<results>/datasets/{config['papers']['mdscmf']['dataset']}/dataset.npz",
        mdscmf_scores="<results>/papers/mdscmf/scores.tsv",
        mdscmf_popularity="<results>/papers/mdscmf/popularity.tsv",
        dmapred_dataset=f"<results>/datasets/{config['papers']['dmapred']['dataset']}/dataset.npz",
        dmapred_scores="<results>/papers/dmapred/scores.tsv",
        dmapred_popularity="<results>/papers/dmapred/popularity.tsv",
        hmdd="<results>/datasets/hmdd32-full/account.tsv",
        outside=list(PLAN.files.outside().values()),
    output:
        mdscmf=report(
            expand("<results>/tables/mdscmf_{table}.tsv", table=["table1", "table2", "table3"]),
            "../report/case_studies.rst",
            "Case studies",
        ),
        dmapred=report(
            expand(
                "<results>/tables/dmapred_{table}.tsv",
                table=["table4", "table4_supplement1", "table4_supplement2"],
            ),
            "../report/case_studies.rst",
            "Case studies",
        ),
        summary=report(
            "<results>/tables/case_studies.tsv", "../report/case_studies.rst", "Case studies"
        ),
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
        mem_mb=memory(300),
        runtime=runtime(12),
    params:
        code=code("case_studies"),
        cases={name: paper["cases"] for name, paper in config["papers"].items()},
        top={name: paper["top"] for name, paper in config["papers"].items()},
        evidence=config["evidence"],
        paths=PLAN.files.outside(),
        stamp=PLAN.files.stamp([*PLAN.files.outside().values(), *PLAN.files.references().values()]),
        synthetic=config["synthetic"],
    script:
        "../scripts/case_studies.py"
