// The address says what is shown, so that every view can be shared and the Back button works.

const view = document.getElementById("view");

function mostStudied(kind) {
  const entries = [...data[kind]].sort((a, b) => b.known.size - a.known.size).slice(0, 6);
  return [
    element("h2", {}, `Most studied ${NOUN[kind]}s`),
    element("div", { class: "chips" }, entries.map((entry) => link(entry))),
  ];
}

const homeView = () => [
  element("h1", {}, "Which miRNAs might matter in your disease?"),
  element("p", { class: "lead" },
    "Search a disease or a miRNA by any of its names. You get the likeliest pairs that the data does not yet hold, each with its reasons."),
  element("p", { class: "soft" },
    `It knows ${data.knows}: ${counted(data.known.length, "known pair")} of ${counted(data.mirna.length, "miRNA")} and ${counted(data.disease.length, "disease")}. Press / to search.`),
  mostStudied("disease"), mostStudied("mirna"), trackRecord(),
];

function viewOf(state) {
  const kind = Object.keys(OTHER).find((key) => key in state);
  if (!kind) return state.page === "accuracy" ? accuracyView() : homeView();
  const entry = data[kind].find(({ name }) => name === state[kind]);
  if (entry) return entryView(entry);
  const near = search(state[kind]).matches.map((match) => link(match.entry));
  return [
    element("h1", {}, "Not found"),
    element("p", {}, `This file has no ${NOUN[kind]} named “${state[kind]}”.`, near.length > 0 && " Did you mean:"),
    element("div", { class: "chips" }, near),
  ];
}

async function render(navigated) {
  const asked = location.hash, content = await viewOf(address());
  if (asked !== location.hash) return;
  const focused = view.contains(document.activeElement) && document.activeElement.id;
  view.replaceChildren(...shown([content]));
  const heading = view.querySelector("h1");
  document.title = `${data.synthetic ? "SYNTHETIC · " : ""}${heading.textContent} · mdaflow`;
  // A switch keeps the focus; a new page hands it to its heading.
  const kept = focused && document.getElementById(focused);
  if (kept) return kept.focus({ preventScroll: true });
  if (!navigated) return;
  heading.tabIndex = -1;
  heading.focus({ preventScroll: true });
  scrollTo(0, 0);
}

attachSearch();
addEventListener("hashchange", () => render(true));
render(false);
if (!location.hash) document.getElementById("search").focus();
