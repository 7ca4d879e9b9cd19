# Needs saved tables, and refits nothing. Makes the figures.


report: "../report/workflow.rst"


# A job draws a family, since importing matplotlib costs as much as drawing a figure.
# By family, each figure's name and caption.
FIGURES = {
    "paper": {
        **{f"mdscmf_fig{number}": "curves" for number in (1, 2, 3, 5)},
        **{f"dmapred_fig{number}": "curves" for number in (3, 4)},
        "mdscmf_fig4": "sweep",
        "dmapred_sensitivity": "sweep",
    },
    "protocol": {f"protocols/{d}/{p}": "curves" for d, p in PLAN.runs.planned},
    "comparison": {
        "leak": "leak",
        "differences_auc": "differences",
        "differences_ap": "differences",
        **{f"sweeps/{sweep}": "sweep" for sweep in PLAN.sweeps},
    },
}

for family, captions in FIGURES.items():

    rule:
        """Draw curves, intervals and sweeps from the saved tables."""
        name:
            f"{family}_figures"
        input:
            summary="<results>/summary.tsv",
            saved=PLAN.saved_tables(),
            quoted=shipped("config/quoted.tsv"),
        output:
            [
                report(
                    f"<results>/figures/{name}.png",
                    f"../report/{caption}.rst",
                    f"{family.capitalize()} figures",
                    labels={"name": name},
                )
                for name, caption in captions.items()
            ],
            expand("<results>/figures/{name}.{end}", name=captions, end=["pdf", "tsv"]),
        log:
            f"<results>/logs/{family}_figures.log",
        benchmark:
            f"<results>/benchmarks/{family}_figures.tsv"
        conda:
            environment("plots")
        threads: 1
        resources:
            mem_mb=memory(300),
            runtime=runtime(30),
        params:
            code=code("figures"),
            results=PLAN.saved_results(),
            names=list(captions),
        script:
            "../scripts/figures.py"


rule mdscmf_diagram:
    """Draw MDSCMF's steps with the matrices of its fit on all pairs."""
    input:
        dataset=f"<results>/datasets/{config['papers']['mdscmf']['dataset']}/dataset.npz",
        mirna_similarity="<results>/papers/mdscmf/mirna_similarity.tsv",
        disease_similarity="<results>/papers/mdscmf/disease_similarity.tsv",
        cleaned="<results>/papers/mdscmf/cleaned.tsv",
        outliers="<results>/papers/mdscmf/outliers.tsv",
        scores="<results>/papers/mdscmf/scores.tsv",
    output:
        report("<results>/figures/mdscmf_fig6.png", "../report/mdscmf_fig6.rst", "Paper figures"),
        multiext("<results>/figures/mdscmf_fig6", ".pdf", ".tsv"),
    log:
        "<results>/logs/mdscmf_diagram.log",
    benchmark:
        "<results>/benchmarks/mdscmf_diagram.tsv"
    conda:
        environment("plots")
    threads: 1
    resources:
        mem_mb=memory(100),
        runtime=runtime(6),
    params:
        code=code("mdscmf_diagram"),
    script:
        "../scripts/mdscmf_diagram.py"


rule dmapred_diagrams:
    """Draw DMAPred's network and its convergence."""
    input:
        dataset=f"<results>/datasets/{config['papers']['dmapred']['dataset']}/dataset.npz",
        scores="<results>/papers/dmapred/scores.tsv",
        mirnas="<results>/papers/dmapred/mirna_similarity.tsv",
        diseases="<results>/papers/dmapred/disease_similarity.tsv",
        convergence="<results>/papers/dmapred/convergence.tsv",
    output:
        report("<results>/figures/dmapred_fig1.png", "../report/dmapred_fig1.rst", "Paper figures"),
        report("<results>/figures/dmapred_fig2.png", "../report/dmapred_fig2.rst", "Paper figures"),
        expand("<results>/figures/dmapred_fig{number}.{end}", number=[1, 2], end=["pdf", "tsv"]),
    log:
        "<results>/logs/dmapred_diagrams.log",
    benchmark:
        "<results>/benchmarks/dmapred_diagrams.tsv"
    conda:
        environment("plots")
    threads: 1
    resources:
        mem_mb=memory(100),
        runtime=runtime(6),
    params:
        code=code("dmapred_diagrams"),
        disease=config["papers"]["dmapred"]["network_disease"],
    script:
        "../scripts/dmapred_diagrams.py"
