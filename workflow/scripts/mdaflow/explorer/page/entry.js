// One disease or miRNA: its candidates, its known pairs, and what is already recorded.

function pairsTab(entry, id, about, pairs, describe) {
  const rows = pairs.map(([position, pair]) => {
    const other = data[OTHER[entry.kind]][position];
    return { other, node: element("li", {}, element("div", {}, link(other, { class: "name" })), element("div", {}, describe(pair))) };
  });
  return rows.length ? [paragraph("note", about), filtered(id, rows, entry)] : paragraph("", "There are none.");
}

async function entryView(entry, notes) {
  const lists = await listsOf(entry), recorded = recordedOf(entry), others = `${NOUN[OTHER[entry.kind]]}s`;
  const [tab, tabs] = choices("tab", "Lists", "tabs", [
    ["candidates", `Candidates (${lists.score.length})`],
    ["known", `Known (${entry.known.size})`],
    ["recorded", `Already recorded (${recorded.size})`],
    ["facts", "Facts"],
    ["mark", "Check your list"],
  ].filter(([name]) => name !== (entry.kind === "disease" ? "facts" : "mark")));
  const body = {
    candidates: () => candidatesTab(entry, lists),
    known: () => pairsTab(entry, "known",
      `The ${others} that are known with ${entry.name}, those with the most papers first. Some sources date a pair without naming its papers.`,
      [...entry.known].sort(([, a], [, b]) => b.pmids.length - a.pmids.length), reportOf),
    recorded: () => pairsTab(entry, "recorded",
      `These ${others} are no candidates, because the data holds the pair under another name or a narrower disease.`,
      [...recorded], recordOf),
    facts: () => hasFacts || entry.arms.length ? factSheet(entry) : paragraph("", "There are none."),
    mark: () => markingTab(entry, lists),
  }[tab]();
  return [
    paragraph("kicker", entry.kind === "mirna" ? "microRNA" : "disease"), element("h1", {}, entry.name), notes,
    entry.arms && tab !== "facts" && element("div", { class: "arms" }, entry.arms.map(armLine)), tabs, body,
  ];
}
