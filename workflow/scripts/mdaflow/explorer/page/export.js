// Tables to take away.

/** A leading apostrophe keeps a spreadsheet from running a name as a formula. */
function asCell(value) {
  if (typeof value !== "string") return value;
  const text = value.replace(/^(?='*[=+\-@\t\r])/, "'");
  return /["\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function download(title, records) {
  const rows = records.map((row) => ({ ...row, knows: data.knows, ...(data.synthetic && { synthetic: "True" }) }));
  const lines = [Object.keys(rows[0]), ...rows.map(Object.values)].map((cells) => `${cells.map(asCell).join("\t")}\n`);
  const url = URL.createObjectURL(new Blob(lines, { type: "text/tab-separated-values" }));
  const stem = `${data.synthetic ? "SYNTHETIC " : ""}${title}`.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-/, "");
  element("a", { href: url, download: `${stem}.tsv` }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/** The columns of candidates.tsv. */
const exportList = (entry, order, candidates) => download(`${entry.name} ${order}`, candidates.map((candidate) => {
  const { disease, mirna, rank, score, lift, fold, beyond, ranks } = candidate;
  const arms = (part) => mirna.arms.map((arm) => arm[part]).join("; ");
  return {
    disease: disease.name, mirna: mirna.name, rank, score, lift, fold,
    beyond_popularity: beyond ? "True" : "False",
    ...Object.fromEntries(data.methods.map((method, at) => [`rank_${method}`, ranks[at]])),
    reasons: reasonsOf(candidate).map((clause) => clause.textContent).join("; "),
    outside_evidence: outsideOf(candidate) ?? disease.unreported,
    matures: arms("name"), accessions: arms("accession"), sequences: arms("sequence"),
    ...factsOf(mirna, disease),
  };
}));
