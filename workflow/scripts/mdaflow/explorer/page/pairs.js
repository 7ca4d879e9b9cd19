// What is on record of a pair, and the page of one pair.

const PMIDS_SHOWN = 6;
const FLAGS = {
  "same pair": "in a row that this data set leaves out",
  "name without a suffix": "under a name that does not say which locus",
  "twin locus": "under another gene for the same mature miRNA",
  family: "under the miRNA's family",
  "narrower heading": "under a narrower disease",
  "ambiguous name": "under a name that may mean this disease",
};
const STATUSES = { known: "Known", related: "Known in a related disease", new: "New", unresolved: "Unresolved" };

const papers = (pmids) => pmids.length > 0 && element("div", { class: "papers" },
  `${counted(pmids.length, "paper")}: PMID `, pubmed(pmids.slice(0, PMIDS_SHOWN)), " ",
  pmids.length > PMIDS_SHOWN && disclosure("inline", `and ${pmids.length - PMIDS_SHOWN} more`, pubmed(pmids.slice(PMIDS_SHOWN))));

function reportOf({ report: { sources, first_year, evidence, direction, causal }, pmids }) {
  const more = [evidence && `evidence: ${evidence}`, direction && `expression (papers): ${direction}`, causal === "yes" && "shown to be causal"];
  return [
    element("div", {}, sources, first_year && `, reported by ${first_year}`, !pmids.length && element("span", { class: "soft" }, " (no PMID given)")),
    papers(pmids), element("div", { class: "soft aside" }, more.filter(Boolean).join(" · ")),
  ];
}

function recordOf(record) {
  const { flag, text, mirna, disease, pmids } = record, known = disease && mirna?.known.get(disease.position);
  return [element("div", {}, `Recorded ${FLAGS[flag]}: `, known ? pairLink(record, text) : text), known ? reportOf(known) : papers(pmids)];
}

/** The `status` that `mdaflow annotate` gives a pair, and its `grounds`. Either side may lie outside the data. */
function statusOf(mirna, disease) {
  const known = mirna && disease?.known.get(mirna.position), record = mirna && disease && recordedOf(disease).get(mirna.position);
  if (known) return { status: "known", grounds: reportOf(known) };
  return record ? { status: record.status, grounds: recordOf(record) } : { status: "new" };
}

const statusBadge = (status) => badge(`status ${status}`, STATUSES[status]);
const command = (...words) => element("code", {}, ["mdaflow", ...words].map((word) => /^[\w.-]+$/.test(word) ? word : JSON.stringify(word)).join(" "));

async function standingOf(mirna, disease) {
  const lists = await Promise.all([disease, mirna].map(listsOf));
  const isThis = (candidate) => candidate.mirna === mirna && candidate.disease === disease;
  const [inDisease, inMirna] = lists.map(({ score, lift }) => [...score, ...lift].find(isThis));
  const candidates = data.mirna.length - disease.known.size - recordedOf(disease).size, found = inDisease ?? inMirna;
  return [
    paragraph("", "The data does not hold this pair. ", inDisease
      ? `It is candidate ${inDisease.ranks[0]} of ${candidates.toLocaleString("en")} for the disease.`
      : [`It is not among the disease's top ${lists[0].score.length} candidates; `, command("pair", mirna.name, disease.name), " gives its rank."]),
    found && [groundsOf(found), paragraph("soft aside", FOLD_MEANS)],
  ];
}

async function pairView(mirna, disease, notes) {
  const { status, grounds } = statusOf(mirna, disease), outside = outsideOf({ mirna, disease });
  return [
    paragraph("kicker", "pair"), element("h1", {}, link(mirna), " and ", link(disease)), notes,
    element("div", { id: "pair", class: "card" }, statusBadge(status), grounds ?? await standingOf(mirna, disease)),
    element("h2", {}, "Outside evidence"),
    outside ? [paragraph("", outside), status === "new" && paragraph("soft aside", disease.outside_note)]
      : paragraph("", `No outside database lists the pair (${disease.unreported}). `, data.outside_caveat),
    (hasFacts || mirna.arms.length > 0) && [element("h2", {}, `Facts about ${mirna.name}`), factSheet(mirna, disease)],
  ];
}
