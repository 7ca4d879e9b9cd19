# Needs data sets. Makes each paper's fit on all pairs, a rule for each of its stages.


rule mdscmf_fuse:
    """Fuse the kernels of each side into one similarity."""
    input:
        dataset=PLAN.files.archive(PLAN.papers["mdscmf"].dataset, PLAN.paper_method("mdscmf")),
    output:
        mirna="<results>/papers/mdscmf/mirna_similarity.tsv",
        disease="<results>/papers/mdscmf/disease_similarity.tsv",
    log:
        "<results>/logs/mdscmf_fuse.log",
    benchmark:
        "<results>/benchmarks/mdscmf_fuse.tsv"
    conda:
        environment("core")
    threads: 1
    resources:
        mem_mb=memory(300),
        runtime=runtime(30),
    params:
        code=code("mdscmf_fuse"),
        method=asdict(PLAN.paper_method("mdscmf")),
    script:
        "../scripts/mdscmf_fuse.py"


rule mdscmf_decompose:
    """Split the pairs into a cleaned matrix and outliers."""
    input:
        dataset=f"<results>/datasets/{PLAN.papers['mdscmf'].dataset}/dataset.npz",
    output:
        cleaned="<results>/papers/mdscmf/cleaned.tsv",
        outliers="<results>/papers/mdscmf/outliers.tsv",
    log:
        "<results>/logs/mdscmf_decompose.log",
    benchmark:
        "<results>/benchmarks/mdscmf_decompose.tsv"
    conda:
        environment("core")
    threads: 1
    resources:
        mem_mb=memory(300),
        runtime=runtime(60),
    params:
        code=code("mdscmf_decompose"),
        method=asdict(PLAN.paper_method("mdscmf")),
    script:
        "../scripts/mdscmf_decompose.py"


rule mdscmf_scores:
    """Factorise the cleaned matrix under the fused similarities."""
    input:
        mirna="<results>/papers/mdscmf/mirna_similarity.tsv",
        disease="<results>/papers/mdscmf/disease_similarity.tsv",
        cleaned="<results>/papers/mdscmf/cleaned.tsv",
    output:
        scores="<results>/papers/mdscmf/scores.tsv",
    log:
        "<results>/logs/mdscmf_scores.log",
    benchmark:
        "<results>/benchmarks/mdscmf_scores.tsv"
    conda:
        environment("core")
    threads: 1
    resources:
        mem_mb=memory(300),
        runtime=runtime(30),
    params:
        code=code("mdscmf_scores"),
        method=asdict(PLAN.paper_method("mdscmf")),
        synthetic=config["synthetic"],
    script:
        "../scripts/mdscmf_scores.py"


rule dmapred_networks:
    """Build the two similarity networks."""
    input:
        dataset=f"<results>/datasets/{PLAN.papers['dmapred'].dataset}/dataset.npz",
    output:
        mirna="<results>/papers/dmapred/mirna_similarity.tsv",
        disease="<results>/papers/dmapred/disease_similarity.tsv",
    log:
        "<results>/logs/dmapred_networks.log",
    benchmark:
        "<results>/benchmarks/dmapred_networks.tsv"
    conda:
        environment("core")
    threads: 1
    resources:
        mem_mb=memory(300),
        runtime=runtime(6),
    params:
        code=code("dmapred_networks"),
        method=asdict(PLAN.paper_method("dmapred")),
    script:
        "../scripts/dmapred_networks.py"


rule dmapred_scores:
    """Solve for the scores on those networks, and follow the objective down."""
    input:
        dataset=f"<results>/datasets/{PLAN.papers['dmapred'].dataset}/dataset.npz",
        mirna="<results>/papers/dmapred/mirna_similarity.tsv",
        disease="<results>/papers/dmapred/disease_similarity.tsv",
    output:
        scores="<results>/papers/dmapred/scores.tsv",
        convergence="<results>/papers/dmapred/convergence.tsv",
    log:
        "<results>/logs/dmapred_scores.log",
    benchmark:
        "<results>/benchmarks/dmapred_scores.tsv"
    conda:
        environment("core")
    threads: 1
    resources:
        mem_mb=memory(300),
        runtime=runtime(6),
    params:
        code=code("dmapred_scores"),
        method=asdict(PLAN.paper_method("dmapred")),
        seed=config["seed"],
    script:
        "../scripts/dmapred_scores.py"
