// What the two papers claim, each claim beside its verdict.

const FIGURES = {
  train_only: "We measure", popularity: "The baseline, popularity", all_labels: "With all labels",
  cleaned_first: "When cleaned first", printed: "The method as printed",
};

const figure = (number) => Number.isInteger(number) ? `${number}` : Math.abs(number) < 0.001 ? number.toExponential(1) : fixed(number);

function claimOf(row, open) {
  const { paper, place, claim, verdict, note, departures, design, sampled } = row;
  const figures = Object.entries(FIGURES).filter(([column]) => column in row);
  const interval = (column) => column === "train_only" && intervalOf(row) && ` (95% interval: ${intervalOf(row)})`;
  return element("details", { class: "claim", open },
    element("summary", {}, element("strong", {}, `${labelOf(paper)}, ${place}. `), `${claim}: the paper says ${row.quoted}. `,
      badge(verdict === "reproduced" ? "beyond" : verdict.startsWith("not reproduced") ? "outside" : "", verdict)),
    labelled("figures", [
      ...figures.map(([column, label]) => [label, [figure(row[column]), interval(column)]]),
      ["Measured on", design ?? (sampled && "a sample")], ["Departures from the paper", departures], ["Note", note],
    ]),
    explained(paper, claim, verdict, ...figures.map(([, label]) => label), note));
}

function claims() {
  const title = element("h2", {}, "The papers' claims"), rows = trust.reproduction;
  if (!rows.length) return [title, paragraph("soft", "This run tested no claim.")];
  const headlines = distinct(rows.map((row) => row.paper)).flatMap((paper) => rows.find((row) => row.paper === paper && row.headline !== false) ?? []);
  const others = rows.filter((row) => !headlines.includes(row));
  return [
    title, originOfRun(), paragraph("", "mdaflow rebuilds published methods, and tests what their papers claim. The headline claims come first."),
    element("div", { id: "headlines", class: "cards" }, headlines.map((row) => element("div", { class: "card" }, claimOf(row, true)))),
    others.length > 0 && [
      element("h3", {}, counted(others.length, "other claim")), paragraph("soft aside", "Open one for its figures and terms."),
      filtered("claims", others.map((row) => claimOf(row, false)).map(
        (claim) => ({ node: element("li", {}, claim), text: claim.firstChild.textContent }))),
    ],
  ];
}
