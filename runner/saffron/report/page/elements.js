// The run's data, and the one way in which any of it reaches the page: as a text node or an attribute.
const byId = (id) => document.getElementById(id);
const { report, trends, pictures, mutations } = JSON.parse(byId("data").textContent);

// As in hyperscript: `h("p.faint", { title }, "Text")`, where the classes and the attributes may be left out.
function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (name === "style") Object.assign(element.style, value);
    else element.setAttribute(name, value);
  }
  for (const child of children.flat(2)) {
    if (child) element.append(typeof child === "string" ? spelled(child) : child);
  }
  return element;
}

// Control characters would hide, or turn round, the text beside them.
const spelled = (text) =>
  text.replace(
    /[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

const number = (value) => (value ?? 0).toLocaleString("en-US");
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const dollars = (value) => `$${value.toFixed(value && value < 0.1 ? 4 : 2)}`;
const moment = (text) => new Date(text).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
const largest = (values) => values.reduce((most, value) => Math.max(most, value), 1);
const percent = (share) => `${100 * share}%`;

function duration(ms = 0) {
  if (ms < 1000) return `${ms} ms`;
  if (ms < 60000) return `${(ms / 1000).toFixed(1)} s`;
  return `${Math.floor(ms / 60000)}m ${Math.floor(ms / 1000) % 60}s`;
}

const SIGNS = { red: "✕", failed: "✕", yellow: "●", green: "✓", passed: "✓", skipped: "–" };
const mark = (status) => h("span", { class: `mark ${status}`, role: "img", "aria-label": status }, SIGNS[status]);

// For each chip: its colour, what it means, and whether a scenario has it.
const flaky = new Set(trends.flaky),
  healedOften = new Set(trends.healedOften);
const CHIPS = {
  recorded: ["yellow", "Recorded in this run", (each) => each.mode === "record" && each.proposal],
  healed: ["yellow", "Healed in this run", (each) => each.mode === "heal" && each.proposal],
  pending: ["yellow", "Replayed a proposal that waits for review", (each) => each.mode === "proposal"],
  held: ["red", "accept --all skips its proposal", (each) => each.notes.some((note) => note.held)],
  unverified: ["red", "Its proposal failed the proof, or had none", (each) => each.proposal && !each.verified],
  flaky: [
    "yellow",
    "It has passed and failed by turns, or keeps needing retries",
    (each) => each.flaky || flaky.has(each.index),
  ],
  quarantine: ["plain", "It does not fail the run", (each) => each.quarantined],
  "sign-in": ["plain", "Other scenarios start where it ends", (each) => each.signsIn],
  "often healed": ["yellow", "Healed in more than one recent run", (each) => healedOften.has(each.index)],
  retry: ["plain", "An action was tried again", (each) => each.steps.some((step) => step.retries)],
  fallback: ["plain", "A later locator stood in for the first", (each) => each.steps.some((step) => step.fallbacks)],
  AI: ["plain", "A model was asked", (each) => each.usage.aiCalls],
};
const chip = (name, text = name) => h("span", { class: `chip ${CHIPS[name][0]}`, title: CHIPS[name][1] }, text);

const scenarios = report.scenarios.map((stored, index) => {
  const lists = { tags: [], steps: [], warnings: [], notes: [], adaptations: [], pageProblems: [], failedAttempts: [] };
  const each = { ...lists, pictures: [], usage: {}, durationMs: 0, ...stored, index };
  each.chips = Object.keys(CHIPS).filter((name) => CHIPS[name][2](each));
  return each;
});

const ENDINGS = {
  g: ["green", "green"],
  t: ["green", "green after a retry"],
  n: ["yellow", "recorded"],
  h: ["yellow", "healed"],
  p: ["yellow", "pending"],
  r: ["red", "red"],
  u: ["red", "not recorded"],
  "-": ["plain", "not run"],
  f: ["yellow", "flaky"],
};

function past(each, most = Infinity) {
  const endings = [...trends.past[each.index]].slice(-most).map((letter) => ENDINGS[letter]);
  const label = `Oldest run first: ${endings.map(([, words]) => words).join(", ")}`;
  return h(
    "span.past",
    { role: "img", "aria-label": label, title: label },
    endings.map(([colour]) => h("i", { class: colour })),
  );
}

function usageFigures(usage = {}) {
  const asked = usage.aiCalls || usage.inputTokens;
  return [
    ["AI calls", number(usage.aiCalls)],
    ["Tokens in / out", `${number(usage.inputTokens)} / ${number(usage.outputTokens)}`],
    ["Cache read / written", `${number(usage.cacheReadTokens)} / ${number(usage.cacheWriteTokens)}`],
    ["Cost", usage.costUsd === undefined && asked ? "unknown" : dollars(usage.costUsd ?? 0)],
    ...(usage.model || usage.provider ? [["Model", usage.model || usage.provider]] : []),
  ];
}
