// A pasted list of miRNAs, each marked known or new for the open disease, as by `mdaflow annotate`.

// It stays when another disease is opened.
let pasted = "";

const isMirna = (text) => namesIn(text).some((name) => meanings(resolve(name, ["mirna"])).length);

/** Names stand a line or a cell each, or between spaces. The numbers of a pasted table are no names. */
const pastedNames = () => pasted.split(/[\n\t,;]/)
  .map((cell) => cell.trim().replace(/^"(.*)"$/, "$1"))
  .flatMap((cell) => !isMirna(cell) && cell.split(/\s+/).some(isMirna) ? cell.split(/\s+/) : [cell])
  .filter((name) => name && Number.isNaN(Number(name)));

function marked(written, disease, lists) {
  const whole = resolve(written, ["mirna"]), order = Object.keys(STATUSES);
  const names = distinct((whole.name ? [whole] : namesIn(written).map((each) => resolve(each, ["mirna"]))).map(({ name }) => name).filter(Boolean));
  if (!names.length) return { written, names, status: "unresolved", grounds: [problemOf(whole, ["mirna"]), " ", whole.options.join(", ")] };
  const genes = names.map((name) => entries.mirna.get(name)).map((mirna) =>
    ({ mirna, ...statusOf(mirna, disease), rank: lists.score.find((candidate) => candidate.mirna === mirna)?.rank }));
  // A merged name is new only if all its genes are. The best known one speaks for it.
  genes.sort((a, b) => order.indexOf(a.status) - order.indexOf(b.status) || (a.rank ?? Infinity) - (b.rank ?? Infinity));
  const [{ mirna, rank }] = genes;
  const standing = rank ? `Candidate ${rank}.` : mirna ? `Not among the top ${lists.score.length} candidates.` : "It has no known pair in any disease.";
  return { written, names, ...genes[0], grounds: genes[0].grounds ?? standing };
}

function markedList(disease, lists) {
  const rows = pastedNames().map((written) => marked(written, disease, lists));
  if (!rows.length) return [];
  const tally = Object.entries(STATUSES).map(([status, label]) => `${rows.filter((row) => row.status === status).length} ${label.toLowerCase()}`);
  const onclick = () => download(`${disease.name} marked`, rows.map(({ written, names, status, rank }) =>
    ({ disease: disease.name, mirna: written, identity: names.join("; "), status, candidate_rank: rank ?? "" })));
  return [
    element("div", { class: "tools" }, element("p", { id: "tally", role: "status" }, `${counted(rows.length, "name")}: ${tally.join(", ")}.`),
      element("button", { id: "export", onclick }, "Export TSV")),
    filtered("marked", rows.map(({ written, names, mirna, status, grounds }) => ({ other: mirna, node: element("li", {},
      element("div", {}, mirna ? pairLink({ mirna, disease }, written, { class: "name" }) : element("span", { class: "name" }, written),
        names.length > 0 && `${names}` !== written && element("div", { class: "arm" }, `taken for ${names.join(" and ")}`)),
      element("div", {}, statusBadge(status), element("div", {}, grounds))) })), disease),
  ];
}

function markingTab(disease, lists) {
  const result = element("div", {}, markedList(disease, lists));
  function oninput(event) {
    pasted = event.target.value;
    filled(result, markedList(disease, lists));
  }
  return [
    element("label", { for: "pasted" }, `Paste miRNAs, one a line, to see which are known in ${disease.name}. They stay on this machine.`),
    element("textarea", { id: "pasted", rows: 6, spellcheck: false, placeholder: "miR-21-5p\nhsa-mir-155", oninput }, pasted),
    result,
  ];
}
