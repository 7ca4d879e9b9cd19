"""What `--help` says of each command: a summary, and then its description."""

RANK = """\
list the candidates of a disease or a miRNA
List the likeliest new pairs of a disease or a miRNA, with reasons and outside evidence.
The first call fetches the public files and fits the ranker; later calls answer from that fit.

examples:
  mdaflow rank "breast cancer" --top 30
  mdaflow rank "breast cancer" --order lift --out candidates.xlsx
  mdaflow rank miR-21-5p
  mdaflow rank --names diseases.txt --add alldata_v4.txt --out lists.tsv
  mdaflow rank D003924 --pairs my-pairs.csv"""

PREDICT = """\
score every pair from your own table
Score every miRNA for every disease, learning from PAIRS and label-free side data alone.
The output has a row for each pair: mirna, disease, score, rank (within the disease) and known.
Beside it, NAME.account.tsv says what became of each row of PAIRS."""

CHECK = """\
test your own method against the contract
Fit a method five times, and check the shape of its scores, that they are finite, that one seed
gives the same scores twice, and that swapping the hidden pairs for others changes none of them.
The exit code is 1 if a check fails."""

EVALUATE = """\
check your own method, and measure it beside the baselines
Run the checks of `mdaflow check`, then measure the method on hmdd32 with 5 folds, with twin loci
hidden together, and on later papers. It is tested against popularity and recent popularity.

examples:
  mdaflow evaluate my_method.py
  mdaflow evaluate my_method.py --grid rank=8,16,32 --rival mdscmf --out table.tex
  mdaflow evaluate my_method.py --protocol cv10 --pairs my-pairs.csv"""

EXPLORE = """\
browse all the lists in one offline page
Write the explorer, a single HTML file with the candidates of every disease and miRNA, and open it
in your browser. It shows the published leaderboard, so no benchmark has to run."""

FETCH = """\
download every public file, for a machine that is offline
Fetch the public files that are not there yet, and check each against its checksum. Copy the folder
to the other machine, and name it in MDAFLOW_DATA or in the config's data_dir."""

RUN = """\
run the whole workflow
Run the workflow in the current folder; the results go to results/. Every option but the two
below goes to Snakemake (see `snakemake --help`), on all cores unless you say otherwise.
A config or a profile that is not in the folder is taken from the package, as config/demo.yaml is.

examples:
  mdaflow run --demo
  mdaflow run --quick --cores 2
  mdaflow run --quick --configfile mine.yaml --dry-run
  mdaflow run results/explorer.html"""

KNOWN = """\
list the recorded pairs of a disease or a miRNA
List what is on record: each pair's sources, papers, kinds of evidence, direction and causality.
Pairs that are held under a narrower disease follow, and are marked.

example:
  mdaflow known "heart failure" --out known.xlsx"""

PAIR = """\
show all about one miRNA and one disease
Say whether a pair is known, and from where; if it is not, give its rank and reasons. Then give
what was measured of the miRNA: its main arm, cell types, plasma, targets and TCGA's tumours.

example:
  mdaflow pair miR-21-5p "breast cancer\""""

ANNOTATE = """\
mark your table's miRNAs as known or new in a disease
Return every row and column of TABLE, with each miRNA's identity, status, rank and facts.
TABLE is from DESeq2, edgeR, limma or miRge, or is a plain list.

example:
  mdaflow annotate deseq2.csv --disease "breast cancer" --out annotated.xlsx"""

ENRICH = """\
find the diseases that a set of miRNAs points to
Test each disease for more of your miRNAs than their fame would give. Of a table with p-values,
the significant rows are the set and all rows are the background.

example:
  mdaflow enrich deseq2.csv --out diseases.tsv --plot diseases.png"""
