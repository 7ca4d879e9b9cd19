// The parts that several views have.

const paragraph = (style, ...children) => element("p", { class: style }, children);
const badge = (style, text) => element("span", { class: `badge ${style}` }, text);
const disclosure = (style, summary, ...children) =>
  element("details", { class: style }, element("summary", {}, summary), children);

/** Rows of a label and its value, but for those without one. */
const labelled = (style, rows) => element("dl", { class: style }, rows.map(([label, value]) =>
  value && element("div", {}, element("dt", {}, label), element("dd", {}, value))));

const chosenAmong = (key, options) => (options.find(([value]) => value === address()[key]) ?? options[0])[0];

/** The chosen value, and links that each set one key of the address. The first is the default. */
function choices(key, label, style, options) {
  const chosen = chosenAmong(key, options);
  const links = options.map(([value, text]) => element(
    "a", { id: `${key}-${value}`, href: href({ ...address(), [key]: value }), "aria-current": value === chosen }, text));
  return [chosen, element("nav", { class: style, "aria-label": label }, links)];
}

/** As `choices`, for more options than fit in a line. */
function menu(key, label, options) {
  const onchange = () => { location.hash = href({ ...address(), [key]: select.value }); };
  const select = element("select", { id: key, onchange }, options.map(([value, text]) => element("option", { value }, text)));
  select.value = chosenAmong(key, options);
  return [select.value, element("label", {}, label, select)];
}

/**
 * Rows under a box that filters them by their text. If they are the pairs of `entry`, each row has
 * the entry `other`, which is also found by any of its names.
 */
function filtered(id, rows, entry) {
  const list = element(id === "candidates" ? "ol" : "ul", { id, class: `rows ${entry?.kind ?? ""}` }, rows.map(({ node }) => node));
  const count = element("span", { class: "soft", role: "status" });
  function oninput() {
    const typed = input.value.trim(), words = spelling(typed).split(" ");
    const found = entry && resolve(typed, [OTHER[entry.kind]]), named = found ? meanings(found) : [];
    // The name of a miRNA is no part of another's: miR-21 is not in miR-210.
    const byText = !(named.length && found.kind === "mirna");
    for (const { node, other, text = node.textContent } of rows) {
      node.hidden = !named.includes(other?.name) && !(byText && words.every((word) => text.toLowerCase().includes(word)));
    }
    filled(count, typed && `${rows.filter(({ node }) => !node.hidden).length} of ${rows.length}. `,
      found?.name && pairLink({ [entry.kind]: entry, [found.kind]: found }, `All about ${found.name} and ${entry.name}`));
  }
  const label = entry ? `Filter by ${NOUN[OTHER[entry.kind]]} or any word` : "Filter by any word";
  const input = element("input", { id: `${id}-filter`, type: "search", placeholder: label, "aria-label": label, oninput });
  return [element("div", { class: "tools filter" }, input, count), list];
}

const TERMS = new Map(data.trust.terms);
const labelOf = (name) => Object.hasOwn(data.trust.labels, name) ? data.trust.labels[name] : name;
const ANY_TERM = new RegExp(`(?<![\\w-])(${[...TERMS.keys()].sort((a, b) => b.length - a.length).join("|")})(?![\\w-])`, "g");

/** The terms that occur in these texts, each with its meaning. */
const explained = (...texts) =>
  labelled("terms", distinct(texts.join(" | ").match(ANY_TERM) ?? []).map((term) => [labelOf(term), TERMS.get(term)]));

function announce(text) {
  const status = document.getElementById("status");
  status.textContent = text;
  clearTimeout(announce.timer);
  announce.timer = setTimeout(() => status.replaceChildren(), 4000);
}
