// How far such lists held up on later discoveries, the leaderboard and the reproduction table.

const record = data.track_record;
const ORDERING = { score: "Most likely first", lift: "Disease-specific first", popularity: "Popularity", chance: "Chance" };
const accuracyLink = () => element("a", { href: href({ page: "accuracy" }) }, "Track record");

const recordOf = (group, ordering, top) => record.find(
  (row) => row.known_mirnas === group && row.ordering === ordering && row.metric === `precision_${top}`);

function trackRecordOf(entry, order) {
  if (entry.kind === "mirna") return ["The track record covers the lists of diseases, not those of miRNAs. ", accuracyLink()];
  const [own, popularity, chance] = [order, "popularity", "chance"].map((name) => recordOf(entry.group, name, 10));
  if (!own) return ["No track record covers diseases like this one. ", accuracyLink()];
  return [
    `In lists made with data up to ${own.known_until}, for diseases with ${entry.group} known miRNAs, `,
    element("strong", {}, percent(own.value)),
    ` of the top 10 were reported by ${own.checked_until} (popularity: ${percent(popularity.value)}; chance: ${percent(chance.value)}). `,
    accuracyLink(),
  ];
}

const scrollingTable = (id, label, header, rows) => element(
  "div", { id, class: "scroll", tabindex: 0, role: "region", "aria-label": label },
  element("table", {},
    element("thead", {}, element("tr", {}, header.map((text) => element("th", { scope: "col" }, text)))),
    element("tbody", {}, rows.map((cells) => element("tr", {}, cells)))));

function trackRecord() {
  const title = element("h2", {}, "How the lists held up on later discoveries");
  if (!record.length) {
    return [title, element("p", {}, `Not measured: ${data.dataset} has no dated pairs to hide.`)];
  }
  const [top, topSwitch] = choices("top", "List length", "switch", [["10", "Top 10"], ["30", "Top 30"]]);
  const widest = Math.max(...record.map((row) => row.value)) || 1;
  const cell = ({ ordering, value, low, high }) => element("td", {},
    element("strong", {}, percent(value)), element("small", {}, `${percent(low)} to ${percent(high)}`),
    element("div", { class: `meter ${["score", "lift"].includes(ordering) ? "" : "baseline"}`, style: `width: ${(8 * value) / widest}rem` }));
  const rows = [...new Set(record.map((row) => row.known_mirnas))].map((group) => [
    element("th", { scope: "row" }, group), element("td", {}, recordOf(group, "score", top).diseases),
    Object.keys(ORDERING).map((ordering) => cell(recordOf(group, ordering, top))),
  ]);
  return [
    title,
    element("p", {}, `Every list was made again from the data up to ${record[0].known_until} alone. `,
      `This is the share of its top candidates that were reported by ${record[0].checked_until}, with a 95% interval over diseases. `,
      "The rest are not thereby wrong: they may never have been tested."),
    topSwitch,
    scrollingTable("track-record", "Track record", ["Known miRNAs then", "Diseases", ...Object.values(ORDERING)], rows),
    recordOf("0", "score", top) && element("p", { class: "soft" },
      "The row for 0 flatters: those diseases are in the data only because they gained a pair later."),
  ];
}

const unmeasured = () => element("p", { class: "soft" }, "This run measured none.");
const distinct = (values) => [...new Set(values)];

/** A row for each method, and a column for each metric, of one data set and protocol. */
function leaderboard() {
  const title = element("h2", {}, "Leaderboard");
  const runOf = (row) => `${row.dataset}/${row.protocol}`;
  // The tests on later discoveries come first: they are the ones that matter to a reader of lists.
  const weight = (run) => ["time-split", "later-years"].indexOf(run.split("/").at(-1));
  const runs = distinct(data.leaderboard.map(runOf)).sort((a, b) => weight(b) - weight(a));
  if (!runs.length) return [title, unmeasured()];
  const [run, runSwitch] = choices("run", "Data set and protocol", "switch", runs.map((name) => [name, name.replace("/", " · ")]));
  const rows = data.leaderboard.filter((row) => runOf(row) === run);
  const metrics = distinct(rows.map((row) => row.metric));
  const leaks = (row) => row.similarities === "all-labels";
  const methods = rows.filter((row) => row.metric === metrics[0]).sort((a, b) => leaks(a) - leaks(b) || b.value - a.value);
  const fixed = (number) => Number(number).toFixed(3);
  const cell = (row) => element("td", {}, row && [
    element(row.rank === 1 && !leaks(row) ? "strong" : "span", {}, fixed(row.value)),
    row.low !== "" && element("small", {}, `${fixed(row.low)} to ${fixed(row.high)}`),
    row.vs_popularity && element("small", {}, row.vs_popularity)]);
  const body = methods.map((first) => [
    element("th", { scope: "row" }, first.method, element("small", {}, leaks(first) && "all labels: leaks · ", first.design)),
    metrics.map((metric) => cell(rows.find(
      (row) => row.method === first.method && row.similarities === first.similarities && row.metric === metric))),
  ]);
  return [
    title,
    element("p", {}, "Each value comes with its 95% interval and how it stands against popularity. ",
      "A row marked “all labels” built its similarities from the hidden pairs too, and claims nothing."),
    runSwitch, scrollingTable("leaderboard", "Leaderboard", ["method", ...metrics], body),
  ];
}

function reproduction() {
  const title = element("h2", {}, "Reproduction of the papers"), rows = data.reproduction;
  if (!rows.length) return [title, unmeasured()];
  const small = (...parts) => element("small", {}, parts);
  const body = rows.map((row) => [
    element("th", { scope: "row", class: "long" }, row.claim,
      small(`${row.paper}, ${row.place}`, row.disease && !row.claim.includes(row.disease) && `, ${row.disease}`)),
    element("td", {}, row.quoted), element("td", {}, row.all_labels),
    element("td", {}, row.train_only, row.low !== "" && small(`${row.low} to ${row.high}`), row.sampled === true && small("sampled")),
    element("td", {}, row.printed), element("td", {}, row.popularity),
    element("td", { class: "long" }, row.verdict, small(row.note)),
  ]);
  const header = ["Claim", "Quoted", "All labels", "Train only", "As printed", "Popularity", "Verdict"];
  return [
    title, element("p", {}, "Figures quoted from the papers, beside those that this run measured."),
    scrollingTable("reproduction", "Reproduction", header, body),
  ];
}

const accuracyView = () => [element("h1", {}, "How far to trust it"), trackRecord(), leaderboard(), reproduction()];
