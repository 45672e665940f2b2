// The top of the page: the verdict, what the run cost, and the trends.
const COLOURS = ["red", "yellow", "green", "skipped"];

function showVerdict() {
  const { totals, errors = [], shard, runUrl = "" } = report;
  const notRun = Math.max((report.planned ?? 0) - totals.scenarios, 0);
  const failed = totals.red - (totals.quarantined ?? 0) - (totals.awaitingReview ?? 0);
  const trouble = report.interrupted ? "Interrupted" : errors.length && "The run failed";
  const parts = [
    ["red", trouble],
    ["red", failed && `${number(failed)} failed`],
    ["red", totals.awaitingReview && `${number(totals.awaitingReview)} red waiting for review`],
    ["yellow", totals.quarantined && `${number(totals.quarantined)} failed in quarantine`],
    ["yellow", totals.yellow && `${number(totals.yellow)} to review`],
    [
      "green",
      totals.green && `${totals.green === totals.scenarios && !trouble ? "All " : ""}${number(totals.green)} passed`,
    ],
    ["yellow", totals.flaky && `${number(totals.flaky)} flaky`],
    ["plain", totals.skipped && `${number(totals.skipped)} skipped`],
    ["plain", notRun && `${number(notRun)} not run`],
  ].filter(([, text]) => text);
  if (!parts.length) parts.push(["plain", mutations.length ? "Mutation testing" : "No scenarios"]);
  byId("verdict").replaceChildren(
    ...parts.flatMap(([colour, text], at) => [at ? h("span", ", ") : "", h("b", { class: colour }, text)]),
  );
  document.title = `${byId("verdict").textContent} · Saffron`;
  const shares = [...COLOURS.map((colour) => [colour, totals[colour]]), ["plain", notRun]].filter(([, count]) => count);
  byId("shares").append(...shares.map(([colour, count]) => h("i", { class: colour, style: { flexGrow: count } })));
  byId("errors").append(...errors.map((text) => h("pre.box.red", { role: "alert" }, text)));

  const facts = [
    moment(report.startedAt),
    report.browser,
    report.baseURL,
    report.strict && "strict",
    report.commit?.slice(0, 8),
    shard && `shard ${shard.index} of ${shard.count}`,
    report.mergedShards && `${counted(report.mergedShards, "shard")} merged`,
    /^https?:\/\//.test(runUrl) && h("a", { href: runUrl, rel: "noreferrer", title: runUrl }, "CI run"),
  ];
  byId("facts").append(...facts.filter(Boolean).map((fact) => h("span", fact)));
  const figures = [["Duration", duration(report.durationMs)], ...usageFigures(report.usage)];
  byId("usage").append(...figures.map(([name, value]) => h("div", h("dt", name), h("dd", value))));
}

function showTrends(reveal) {
  if (trends.runs.length < 2) return;
  const counts = (run) => COLOURS.filter((colour) => run.totals[colour]).map((colour) => [colour, run.totals[colour]]);
  const results = chart(`Last ${trends.runs.length} runs`, counts, (run) =>
    [
      ...counts(run).map(([colour, count]) => `${number(count)} ${colour}`),
      counted(run.totals.aiCalls, "AI call"),
    ].join(", "),
  );
  const times = chart(
    "Duration",
    (run) => [["plain", run.durationMs]],
    (run) => duration(run.durationMs),
  );
  const suspects = (title, indexes) =>
    indexes.length &&
    h(
      "div",
      h("h2", `${title} (${number(indexes.length)})`),
      indexes
        .slice(0, 3)
        .map((index) => scenarios[index])
        .map((each) =>
          h("button.link", { type: "button", click: () => reveal(each) }, h("span", each.scenario), past(each, 15)),
        ),
    );
  const cards = [results, times, suspects("Flaky", trends.flaky), suspects("Healed repeatedly", trends.healedOften)];
  byId("trends").append(...cards.filter(Boolean));
}

function chart(title, parts, words) {
  const total = (run) => parts(run).reduce((sum, [, size]) => sum + size, 0);
  const most = largest(trends.runs.map(total));
  const bar = (run) =>
    h(
      "div",
      { title: `${moment(run.startedAt)}: ${words(run)}`, style: { height: percent(total(run) / most) } },
      parts(run).map(([colour, size]) => h("i", { class: colour, style: { flexGrow: size } })),
    );
  const label = `Oldest first: ${trends.runs.map(words).join("; ")}`;
  return h("div", h("h2", title), h("div.chart", { role: "img", "aria-label": label }, trends.runs.map(bar)));
}

function offerThemes() {
  const root = document.documentElement,
    system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : system.matches);
  const label = () => {
    byId("theme").textContent = isDark() ? "Light theme" : "Dark theme";
  };
  byId("theme").addEventListener("click", () => {
    root.dataset.theme = isDark() ? "light" : "dark";
    label();
  });
  system.addEventListener("change", label);
  label();
}
