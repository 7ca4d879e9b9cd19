// One disease or miRNA: its candidates, its known pairs, and what is already recorded.

const ORDERS = [["score", "Most likely first"], ["lift", "Disease-specific first (finds fewer)"]];

function candidatesOf(entry, lists, order) {
  return lists[order].map((position, at) => {
    const [score, lift, fold, beyond, ranks, reasons, outside, tcga] = lists.cells[position];
    const other = data[OTHER[entry.kind]][position];
    const pair = { [entry.kind]: entry, [other.kind]: other };
    return { ...pair, other, rank: at + 1, score, lift, fold, beyond, ranks, reasons, outside, tcga };
  });
}

/** The sentences of ranking/explain.py, with links. */
function reasonsOf({ mirna, disease, reasons, beyond }) {
  const clauses = reasons.map(([relation, position]) => {
    const [before, kind, after] = data.relations[relation].split(/\{(mirna|disease)\}/);
    const witness = data[kind][position];
    const pmids = witness.known.get((kind === "mirna" ? disease : mirna).position);
    const more = pmids.length - data.pmids_a_reason;
    const cited = pmids.length > 0 && element(
      "small", {}, " (PMID ", pubmed(pmids.slice(0, data.pmids_a_reason)), more > 0 && ` and ${more} more`, ")");
    return element("li", {}, before, link(witness), after, cited);
  });
  if (!clauses.length) clauses.push(element("li", {}, data.no_reason[Number(beyond)]));
  const known = mirna.known.size ? counted(mirna.known.size, "disease") : "no disease";
  return [...clauses, element("li", {}, `known in ${known}`)];
}

const armsOf = (entry) => (entry.arms ?? []).map(([name, accession, sequence]) => element(
  "div", { class: "arm" }, `${name} `,
  outward(`https://mirbase.org/mature/${encodeURIComponent(accession)}`, accession),
  element("code", {}, sequence)));

function candidateRow(candidate) {
  const { other, rank, fold, beyond, ranks, outside } = candidate;
  const badge = (style, text) => element("span", { class: `badge ${style}` }, text);
  return element("li", {},
    element("span", { class: "place" }, rank),
    element("div", {}, link(other, { class: "name" }), armsOf(other)),
    element("div", { class: "why" },
      badge(beyond ? "beyond" : "", beyond ? `Beyond popularity: ${fold.toFixed(1)}×` : `${fold.toFixed(1)}× what popularity predicts`),
      outside && badge("outside", `Outside evidence: ${outside}`),
      element("ul", {}, reasonsOf(candidate))),
    element("dl", { class: "ranks", "aria-label": "Rank by each method" }, data.methods.map((method, at) =>
      element("div", {}, element("dt", {}, method), element("dd", {}, `#${ranks[at]}`)))));
}

/** The columns of candidates.tsv. */
function exportList(entry, order, candidates) {
  const rows = candidates.map((candidate) => {
    const { disease, mirna, rank, score, lift, fold, beyond, ranks, outside, tcga } = candidate;
    const arms = (part) => mirna.arms.map((arm) => arm[part]).join("; ");
    return {
      disease: disease.name, mirna: mirna.name, rank, score, lift, fold,
      beyond_popularity: beyond ? "True" : "False",
      ...Object.fromEntries(data.methods.map((method, at) => [`rank_${method}`, ranks[at]])),
      reasons: reasonsOf(candidate).map((clause) => clause.textContent).join("; "),
      outside_evidence: outside || disease.unreported, matures: arms(0), accessions: arms(1), sequences: arms(2),
      ...mirna.facts, ...(tcga && { tcga_auc: tcga }), knows: data.knows,
      ...(data.synthetic && { synthetic: "True" }),
    };
  });
  const lines = [Object.keys(rows[0]), ...rows.map(Object.values)].map((cells) => `${cells.map(asCell).join("\t")}\n`);
  const url = URL.createObjectURL(new Blob(lines, { type: "text/tab-separated-values" }));
  const stem = [data.synthetic && "SYNTHETIC", entry.name, order].filter(Boolean).join(" ");
  element("a", { href: url, download: `${stem.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-/, "")}.tsv` }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/** A leading apostrophe keeps a spreadsheet from running a name as a formula. */
function asCell(value) {
  if (typeof value !== "string") return value;
  const text = value.replace(/^(?='*[=+\-@\t\r])/, "'");
  return /["\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

async function copyLink() {
  try {
    await navigator.clipboard.writeText(location.href);
    announce("Link copied. It opens this view for anyone who has this file at that address.");
  } catch {
    announce("Copy the address bar: it opens this view.");
  }
}

function candidatesTab(entry, lists) {
  const [order, orderSwitch] = choices("order", "Ordering", "switch", ORDERS);
  const candidates = candidatesOf(entry, lists, order);
  if (!candidates.length) return element("p", {}, "No candidate is left: every pair is known or already recorded.");
  return [
    element("div", { class: "tools" }, orderSwitch,
      element("button", { id: "export", onclick: () => exportList(entry, order, candidates) }, "Export TSV"),
      element("button", { id: "share", onclick: copyLink }, "Copy link")),
    element("p", { class: "note" },
      order === "lift" && "Ordered by the ranker's excess over popularity, which sets aside miRNAs that turn up everywhere. ",
      data.methods[0] !== "ranker" && order === "score" && `Ordered by ${data.methods[0]}; the reasons are the ranker's. `,
      trackRecordOf(entry, order)),
    element("p", { class: "soft aside" }, `It knows ${data.knows}. `, entry.outside),
    element("ol", { id: "candidates", class: "rows" }, candidates.map(candidateRow)),
  ];
}

function pairsTab(entry, id, about, pairs) {
  const rows = pairs.map(([position, text]) => element(
    "li", {}, link(data[OTHER[entry.kind]][position], { class: "name" }), element("div", {}, text)));
  return [element("p", { class: "note" }, about), rows.length > 0 && element("ul", { id, class: "rows" }, rows)];
}

async function entryView(entry) {
  const lists = await listsOf(entry);
  const [tab, tabs] = choices("tab", "Lists", "tabs", [
    ["candidates", `Candidates (${lists.score.length})`],
    ["known", `Known (${entry.known.size})`],
    ["recorded", `Already recorded (${lists.recorded.length})`],
  ]);
  const body = {
    candidates: () => candidatesTab(entry, lists),
    known: () => pairsTab(entry, "known", `The pairs of ${data.knows}, most studied first.`,
      [...entry.known].sort(([, a], [, b]) => b.length - a.length)
        .map(([position, pmids]) => [position, pmids.length ? ["PMID ", pubmed(pmids)] : "Its source gives no PMID."])),
    recorded: () => pairsTab(entry, "recorded",
      "Left out of the candidates: the data holds these under another name of the miRNA, or under a narrower heading.",
      lists.recorded),
  }[tab]();
  return [
    element("p", { class: "kicker" }, entry.kind === "mirna" ? "microRNA" : "disease"),
    element("h1", {}, entry.name),
    element("div", { class: "arms" }, armsOf(entry)),
    entry.names.length > 0 && element("details", {},
      element("summary", {}, counted(entry.names.length, "other name")), element("p", { class: "soft" }, entry.names.join("; "))),
    tabs, body,
  ];
}
