// What `saffron mutate` last found, for the scenarios that have not changed since.
function showMutations() {
  const measured = mutations.filter((each) => each.faults.length);
  if (!measured.length) return;
  const caught = (faults) => faults.filter((fault) => fault.caught).length;
  const all = measured.flatMap((each) => each.faults);
  const score = `${Math.floor((1000 * caught(all)) / all.length) / 10}%`;
  const title = `Mutation score ${score}: ${number(caught(all))} of ${counted(all.length, "fault")} caught`;
  const miss = (fault) =>
    h(
      "div.box.yellow",
      h("span.place", `line ${fault.line}: ${fault.stepText}`),
      h("p", fault.description),
      fault.suggestions.length && h("pre", fault.suggestions.map((step) => `+ ${step}`).join("\n")),
    );
  const row = (each) =>
    h(
      "details",
      h(
        "summary",
        mark(caught(each.faults) === each.faults.length ? "green" : "yellow"),
        h("span.title", h("span.name", each.scenario)),
        h("span.place", `${each.feature}:${each.line}`),
        h("span", `catches ${caught(each.faults)} of ${each.faults.length}`),
      ),
      h(
        "div.detail",
        h("div", each.faults.filter((fault) => !fault.caught).map(miss)),
        each.proposal && h("pre", `saffron diff ${each.proposal}`),
        h(
          "div.faint",
          each.faults.filter((fault) => fault.caught).map((fault) => h("p", fault.description)),
        ),
      ),
    );
  const misses = (each) => each.faults.length - caught(each.faults);
  const weakestFirst = measured.toSorted((one, other) => misses(other) - misses(one));
  byId("mutation").append(h("h2", title), h("div", weakestFirst.map(row)));
  byId("usage").append(h("div", h("dt", "Mutation score"), h("dd", score)));
}
