// The scenarios: filtered, ordered, and drawn a batch at a time. The filter lives in the address, so it can be shared.
const BATCH = 100,
  OPEN_AT_FIRST = 3;
const ORDERS = {
  "": (one, other) => COLOURS.indexOf(one.status) - COLOURS.indexOf(other.status),
  slow: (one, other) => other.durationMs - one.durationMs,
  file: () => 0,
};
const opened = new Set(
  scenarios
    .filter((each) => each.status === "red" || each.status === "yellow" || each.flaky)
    .sort(ORDERS[""])
    .slice(0, OPEN_AT_FIRST),
);
let view,
  matching = [];

function readAddress() {
  view = { q: "", status: "", only: "", order: "", ...Object.fromEntries(new URLSearchParams(location.hash.slice(1))) };
  if (!Object.hasOwn(ORDERS, view.order)) view.order = "";
  draw();
}

function change(changes) {
  Object.assign(view, changes);
  draw();
  const filter = new URLSearchParams(Object.entries(view).filter(([, value]) => value));
  try {
    history.replaceState(null, "", `#${filter}`);
  } catch {
    /* a sandboxed frame has no address of its own */
  }
}

const clear = (changes = {}) => change({ q: "", status: "", only: "", ...changes });
const folded = (text) => text.normalize("NFC").toLowerCase();

const rowValues = (each) =>
  Object.entries(each.row ?? {})
    .filter(([column]) => !each.name.includes(`<${column}>`))
    .map((pair) => pair.join(": "))
    .join(", ");

function searchable(each) {
  return (each.searchable ??= folded(
    [
      each.scenario,
      `${each.feature}:${each.line}`,
      ...each.tags,
      each.error,
      each.expected,
      each.seen,
      ...each.warnings,
      ...each.pageProblems.map((problem) => problem.text),
      each.hint,
      rowValues(each),
      ...diffOf(each).map((line) => line.text),
      ...each.steps.flatMap((step) => [
        `${step.keyword} ${step.text}`,
        ...(step.actedOn ?? []),
        ...(step.fallbacks ?? []),
      ]),
      ...each.notes.map(({ kind, message }) => `${kind} ${message}`),
    ].join("\n"),
  ));
}

function draw() {
  const words = folded(view.q).split(/\s+/).filter(Boolean);
  matching = scenarios
    .filter(
      (each) =>
        (!view.status || each.status === view.status) &&
        (!view.only || each.chips.includes(view.only)) &&
        words.every((word) => searchable(each).includes(word)),
    )
    .sort(ORDERS[view.order]);
  if (byId("search").value !== view.q) byId("search").value = view.q;
  byId("order").value = view.order;
  for (const button of document.querySelectorAll("[data-filter]")) {
    button.setAttribute("aria-pressed", view[button.dataset.filter] === button.value);
  }
  const all = counted(scenarios.length, "scenario");
  byId("count").textContent = matching.length === scenarios.length ? all : `${number(matching.length)} of ${all}`;
  const focused = scenarios[document.activeElement.closest("details")?.dataset.index];
  byId("list").replaceChildren(
    matching.length ? "" : h("p.faint", scenarios.length ? "No scenario matches." : "Nothing ran."),
  );
  drawMore();
  // The rows are new, and the keyboard stays on the scenario that it was on.
  const at = matching.indexOf(focused);
  while (rows().length <= at) drawMore();
  rows()[at]?.focus();
}

const rows = () => [...byId("list").querySelectorAll("summary")];

function drawMore() {
  const drawn = rows().length,
    left = matching.length - drawn - BATCH;
  byId("list").append(...matching.slice(drawn, drawn + BATCH).map(row));
  byId("more").hidden = left <= 0;
  byId("more").textContent = `Show more (${number(left)} left)`;
}

function row(each) {
  const element = h(
    "details",
    { "data-status": each.status, "data-index": each.index },
    h(
      "summary",
      mark(each.status),
      h(
        "span.title",
        h("span.name", each.scenario),
        " ",
        rowValues(each) && h("span.row", rowValues(each).slice(0, 200), " "),
        each.tags.length && h("span.place", each.tags.join(" "), " "),
        each.chips.map((name) => chip(name)),
        each.error && h("span.cause", each.error.slice(0, 300)),
      ),
      h("span.place", `${each.feature}:${each.line}`),
      trends.runs.length > 1 && past(each, 10),
      h("span.time", duration(each.durationMs)),
    ),
  );
  const follow = () => {
    opened[element.open ? "add" : "delete"](each);
    if (element.open && element.children.length === 1) element.append(detail(each));
  };
  element.open = opened.has(each);
  element.addEventListener("toggle", follow);
  follow();
  return element;
}

function reveal(each) {
  opened.add(each);
  clear({ q: `${each.feature}:${each.line} ${each.scenario}` });
  rows()[matching.indexOf(each)]?.focus();
}

function filterButton(filter, value, attributes, ...label) {
  const click = () => change({ [filter]: view[filter] === value ? "" : value });
  return h("button", { type: "button", "data-filter": filter, value, click, ...attributes }, label);
}

function showFilters() {
  const colours = [
    ["", "All"],
    ["red", "Red"],
    ["yellow", "Yellow"],
    ["green", "Green"],
  ];
  if (report.totals.skipped) colours.push(["skipped", "Skipped"]);
  byId("colours").append(
    ...colours.map(([colour, label]) =>
      filterButton(
        "status",
        colour,
        {},
        label,
        " ",
        h("b", { class: colour }, number(report.totals[colour || "scenarios"])),
      ),
    ),
  );
  for (const [name, [, title]] of Object.entries(CHIPS)) {
    const count = scenarios.filter((each) => each.chips.includes(name)).length;
    if (count) byId("marks").append(filterButton("only", name, { title }, `${name} ${number(count)}`));
  }
}

function move(by) {
  const at = rows().indexOf(document.activeElement.closest("details")?.firstElementChild);
  if (at + by >= rows().length) drawMore();
  rows()[Math.max(at + by, 0)]?.focus();
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || byId("zoom").open) return;
  const typing = event.target.matches("input, select"),
    onRow = event.target.matches("summary");
  const searching = event.target === byId("search");
  if (event.key === "Escape") clear();
  else if (searching && (event.key === "Enter" || event.key === "ArrowDown")) move(1);
  else if (typing) return;
  else if (event.key === "/") {
    byId("search").focus();
    byId("search").select();
  } else if (event.key === "j" || (onRow && event.key === "ArrowDown")) move(1);
  else if (event.key === "k" || (onRow && event.key === "ArrowUp")) move(-1);
  else return;
  event.preventDefault();
}

showVerdict();
showTrends(reveal);
showMutations();
offerThemes();
showFilters();
readAddress();
addEventListener("hashchange", readAddress);
document.addEventListener("keydown", onKey);
byId("search").addEventListener("input", (event) => change({ q: event.target.value }));
byId("order").addEventListener("change", (event) => change({ order: event.target.value }));
byId("zoom").addEventListener("click", () => byId("zoom").close());
byId("more").addEventListener("click", drawMore);
new IntersectionObserver((entries) => entries.at(-1).isIntersecting && drawMore(), { rootMargin: "600px" }).observe(
  byId("more"),
);
