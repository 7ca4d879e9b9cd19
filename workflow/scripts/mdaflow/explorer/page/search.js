// The search box. Enter puts the text into the address, and takes an offer only if it was chosen.

const box = document.getElementById("search");

function aboutTarget(target) {
  const [[kind, name], second] = Object.entries(target), known = entries[kind].get(name)?.known.size;
  return second ? "this pair" : known ? counted(known, `known ${NOUN[OTHER[kind]]}`) : "no known pair";
}

function attachSearch(go) {
  const list = document.getElementById("matches");
  let targets = [], active = -1, certain = false;

  function show(open) {
    list.hidden = !open;
    box.setAttribute("aria-expanded", open);
    if (open && active >= 0) box.setAttribute("aria-activedescendant", `match-${active}`);
    else box.removeAttribute("aria-activedescendant");
    list.querySelectorAll("[role=option]").forEach((option, at) => option.setAttribute("aria-selected", at === active));
    document.getElementById(`match-${active}`)?.scrollIntoView({ block: "nearest" });
  }
  function choose(at) {
    const typed = box.value.trim(), target = at < 0 || (certain && at === 0) ? { q: typed } : targets[at];
    if (!target.q) box.value = "";
    show(false);
    go(target);
  }
  function update() {
    const typed = box.value.trim(), parts = question(typed), advice = adviceOn(parts, KINDS, true);
    targets = typed ? advice.targets : [];
    certain = isCertain(parts);
    active = certain ? 0 : -1;
    // Half a name is no mistake yet.
    const note = targets.length && !parts.some(({ options }) => options.length) ? !certain && "Did you mean:" : advice.problem;
    filled(list, note && element("li", { class: "soft", role: "status" }, note), targets.map((target, at) => element(
      "li", { id: `match-${at}`, role: "option", onclick: () => choose(at) },
      titleOf(target), element("small", {}, aboutTarget(target)))));
    show(Boolean(typed));
  }

  box.oninput = box.onfocus = update;
  box.onblur = () => show(false);
  list.onmousedown = (event) => event.preventDefault();
  box.onkeydown = (event) => {
    if (event.key === "Escape") show(false);
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || !targets.length) return;
    event.preventDefault();
    active = (Math.max(active + step, -1) + targets.length) % targets.length;
    show(true);
  };
  box.form.onsubmit = (event) => {
    event.preventDefault();
    if (box.value.trim()) choose(active);
  };
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target.matches("input, textarea")) return;
    event.preventDefault();
    box.focus();
  });
  if (document.activeElement === box) update();
}
