# Needs data sets. Makes each method's scores from a fit on all pairs.


rule score:
    """Score every cell of the grid."""
    input:
        dataset=lambda w: PLAN.files.archive(w.dataset, PLAN.method(w.method)),
    output:
        scores="<results>/scores/{dataset}/{method}.tsv",
    log:
        "<results>/logs/score/{dataset}/{method}.log",
    benchmark:
        "<results>/benchmarks/score/{dataset}/{method}.tsv"
    conda:
        lambda w: environment(PLAN.method(w.method).declared.environment)
    threads: 1
    resources:
        mem_mb=memory(lambda w: PLAN.method(w.method).declared.megabytes),
        runtime=runtime(lambda w: PLAN.method(w.method).declared.seconds),
    params:
        code=lambda w: code("score", PLAN.method(w.method)),
        method=lambda w: asdict(PLAN.method(w.method)),
        seed=config["seed"],
    script:
        "../scripts/score.py"


rule explain:
    """Fit the ranker once, for both its scores and their reasons."""
    input:
        dataset=f"<results>/datasets/{PLAN.predictions.dataset}/dataset.npz",
    output:
        scores=f"<results>/scores/{PLAN.predictions.dataset}/{PLAN.predictions.explainer}.tsv",
        explanation="<results>/candidates/explanation.npz",
    log:
        "<results>/logs/explain.log",
    benchmark:
        "<results>/benchmarks/explain.tsv"
    conda:
        environment("core")
    threads: 1
    resources:
        mem_mb=memory(1200),
        runtime=runtime(60),
    params:
        code=code("explain", PLAN.method(PLAN.predictions.explainer)),
        method=asdict(PLAN.method(PLAN.predictions.explainer)),
        seed=config["seed"],
    script:
        "../scripts/explain.py"


ruleorder: explain > score
