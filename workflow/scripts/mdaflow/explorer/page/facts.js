// What was measured of a miRNA. Facts stand beside a score, and say nothing about it.

const FACTS_MEAN = "Measurements of the miRNA, which are no part of its score. The main arm is the mature miRNA with the most reads. "
  + "RPM is reads per million. An AUC of 0.5 does not tell tumour from normal tissue, and one of 1 always does.";

const hasFacts = data.mirna.some(({ facts }) => Object.keys(facts).length > 0);

/** Of a miRNA or of one of its arms, by the columns of candidates.tsv. */
function factsOf({ name, facts }, disease) {
  return disease && Object.hasOwn(disease.tcga, name) ? { ...facts, tcga_auc: disease.tcga[name] } : facts;
}

const withPubmedLinks = (text) => text.split(/(?<=PMID )(\d+(?:, \d+)*)/).map((part, at) => at % 2 ? pubmed(part.split(", ")) : part);
const factList = (facts) => labelled("facts", Object.entries(facts).map(
  ([column, text]) => [data.fact_labels[column], text && withPubmedLinks(text)]));

const armLine = ({ name, accession, sequence }) => element("div", { class: "arm" }, `${name} `,
  outward(`https://mirbase.org/mature/${encodeURIComponent(accession)}`, accession), element("code", {}, sequence));

/** The facts of the gene, then those of each arm. */
function factSheet(mirna, disease) {
  const { main_arm, mirgenedb } = mirna.facts;
  return [
    factList({ main_arm, mirgenedb }),
    element("div", { class: "cards" }, mirna.arms.map((arm) => element("div", { class: "card" },
      armLine(arm), factList({ ...factsOf(arm, disease), main_arm: "", mirgenedb: "" })))),
    hasFacts && paragraph("soft aside", FACTS_MEAN),
  ];
}
