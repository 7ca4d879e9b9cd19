# Needs data sets. Makes each paper's fit on all pairs, and what it computes on the way.


rule mdscmf_matrices:
    """Fuse the similarities, and split the pairs into a cleaned matrix and outliers."""
    input:
        dataset=f"<results>/datasets/{config['papers']['mdscmf']['dataset']}/dataset.npz",
    output:
        mirna_similarity="<results>/papers/mdscmf/mirna_similarity.tsv",
        disease_similarity="<results>/papers/mdscmf/disease_similarity.tsv",
        cleaned="<results>/papers/mdscmf/cleaned.tsv",
        outliers="<results>/papers/mdscmf/outliers.tsv",
    log:
        "<results>/logs/mdscmf_matrices.log",
    benchmark:
        "<results>/benchmarks/mdscmf_matrices.tsv"
    conda:
        environment("core")
    threads: 1
    resources:
        mem_mb=memory(300),
        runtime=runtime(30),
    params:
        code=code("mdscmf_matrices"),
        method=asdict(PLAN.paper_method("mdscmf")),
    script:
        "../scripts/mdscmf_matrices.py"


rule dmapred_matrices:
    """Build the two similarity networks, and follow the objective down."""
    input:
        dataset=f"<results>/datasets/{config['papers']['dmapred']['dataset']}/dataset.npz",
    output:
        mirna_similarity="<results>/papers/dmapred/mirna_similarity.tsv",
        disease_similarity="<results>/papers/dmapred/disease_similarity.tsv",
        convergence="<results>/papers/dmapred/convergence.tsv",
    log:
        "<results>/logs/dmapred_matrices.log",
    benchmark:
        "<results>/benchmarks/dmapred_matrices.tsv"
    conda:
        environment("core")
    threads: 1
    resources:
        mem_mb=memory(300),
        runtime=runtime(6),
    params:
        code=code("dmapred_matrices"),
        method=asdict(PLAN.paper_method("dmapred")),
        seed=config["seed"],
    script:
        "../scripts/dmapred_matrices.py"


rule score_paper:
    """A paper's method with that paper's data and parameters, or the baseline beside it."""
    input:
        dataset=lambda w: f"<results>/datasets/{config['papers'][w.paper]['dataset']}/dataset.npz",
    output:
        scores="<results>/papers/{paper}/{name,scores|popularity}.tsv",
    log:
        "<results>/logs/score_paper/{paper}/{name}.log",
    benchmark:
        "<results>/benchmarks/score_paper/{paper}/{name}.tsv"
    conda:
        lambda w: environment(PLAN.paper_method(w.paper, w.name).declared.environment)
    threads: 1
    resources:
        mem_mb=memory(lambda w: PLAN.paper_method(w.paper, w.name).declared.megabytes),
        runtime=runtime(lambda w: PLAN.paper_method(w.paper, w.name).declared.seconds),
    params:
        code=lambda w: code("score", PLAN.paper_method(w.paper, w.name)),
        method=lambda w: asdict(PLAN.paper_method(w.paper, w.name)),
        seed=config["seed"],
    script:
        "../scripts/score.py"
