// What an opened scenario shows. It is built when it is first opened.
function detail(each) {
  // A visual check's own pictures say more than the page at the end of the scenario.
  const isVisual = each.pictures.some(({ step }) => step === each.failedStepIndex);
  const picture = !isVisual && screenshot(each.screenshot, "The page when the step failed");
  const steps = h("div", stepList(each), !each.steps.some((step) => step.status === "failed") && failure(each));
  return h(
    "div.detail",
    picture ? h("div.split", steps, picture) : steps,
    each.failedAttempts.map((attempt, at) =>
      h(
        "div.box.yellow",
        h("p", h("b", `Attempt ${at + 1} failed`), attempt.failedStep && ` at ${attempt.failedStep}`),
        h("pre", attempt.error),
        attempt.screenshot && h("span.place", attempt.screenshot),
      ),
    ),
    each.warnings.length && h("div", each.warnings.map(warning)),
    each.notes.length && h("div", h("h3", "Notes"), each.notes.map(note)),
    video(each),
    proposal(each),
    each.usage.aiCalls &&
      h(
        "p.faint",
        usageFigures(each.usage)
          .map((pair) => pair.join(": "))
          .join(" · "),
      ),
    commands(each),
  );
}

function stepList(each) {
  const longest = largest(each.steps.map((step) => step.durationMs ?? 0));
  return h(
    "ol",
    { "aria-label": "Steps" },
    each.steps.map((step, index) =>
      h(
        "li",
        { class: step.status },
        h(
          "div.step",
          { title: `${step.file}:${step.line}` },
          mark(step.status),
          h(
            "span.title",
            h("b", step.keyword),
            " ",
            step.text,
            " ",
            step.retries && chip("retry", step.retries > 1 ? `${step.retries} retries` : "retry"),
            step.fallbacks && chip("fallback"),
          ),
          h("span.bar", h("i", { style: { width: percent((step.durationMs ?? 0) / longest) } })),
          h("span.time", step.status !== "skipped" && duration(step.durationMs)),
        ),
        (step.fallbacks ?? []).map((text) => h("p.aside", text)),
        (step.baseline ?? []).map((text) => h("p.aside.acted", h("b", "baseline: "), text)),
        (step.actedOn ?? []).map((text) => h("p.aside.acted", text)),
        each.pageProblems
          .filter((problem) => problem.step === index)
          .map(({ kind, text }) => h("p.aside", h("b", `${kind}: `), text)),
        step.status === "failed" && failure(each, step),
        each.pictures.filter((picture) => picture.step === index).map(comparison),
      ),
    ),
  );
}

function comparison({ variant, before, after, difference }) {
  const sides = { Before: before, [before ? "After" : "New picture"]: after, Difference: difference };
  return h(
    "div.pictures",
    Object.entries(sides).map(
      ([side, path]) =>
        path &&
        h(
          "figure",
          h("figcaption", h("b", side), " ", path === after && h("span.place", variant)),
          screenshot(path, side),
        ),
    ),
  );
}

function failure(each, step) {
  return (
    each.error &&
    h(
      "div.box.red",
      h("pre", each.error),
      against(each),
      each.hint && h("p", each.hint),
      step && h("span.place", `${step.file}:${step.line}`),
    )
  );
}

// Where the two values start or end alike, the words between are marked.
function against({ expected, seen, expectedValue, seenValue }) {
  if (expected === undefined && seen === undefined) return null;
  const texts = [expected ?? "", seen ?? ""];
  const sides = comparedParts(texts, [expectedValue, seenValue]).map(([before, compared, after], at) => ({
    before,
    after,
    text: texts[at],
    words: compared.match(/[\p{L}\p{M}\p{N}]+|[^]/gu) ?? [],
  }));
  const [one, other] = sides.map(({ words }) => words),
    shortest = Math.min(one.length, other.length);
  let start = 0,
    end = 0;
  while (start < shortest && one[start] === other[start]) start++;
  while (end < shortest - start && one.at(-1 - end) === other.at(-1 - end)) end++;
  const isAlike = [...one.slice(0, start), ...one.slice(one.length - end)].some((word) => /[^\s"]/.test(word));
  const side = (label, colour, { before, after, text, words }) => {
    const stop = words.length - end,
      middle = words.slice(start, stop).join("");
    return [
      h("dt", label),
      h(
        "dd",
        h(
          "pre",
          { class: colour },
          before,
          words.slice(0, start).join(""),
          middle && isAlike ? h("mark", middle) : middle,
          words.slice(stop).join(""),
          after,
          !text && h("i.faint", "nothing"),
        ),
      ),
    ];
  };
  return h(
    "dl.against",
    expected !== undefined && side("Expected", "green", sides[0]),
    seen !== undefined && side("Seen", "red", sides[1]),
  );
}

// Each text as what stands before its value, the value, and what follows. A check that gives no values may still quote
// one thing on each side, such as a missing text and the nearest to it.
function comparedParts(texts, values) {
  const parts = texts.map((text, side) => {
    if (values[side] === undefined) return text.match(/^([^"]*")([^"]*)("[^"]*)$/)?.slice(1);
    const at = text.lastIndexOf(`"${values[side]}"`) + 1;
    return at && [text.slice(0, at), values[side], text.slice(at + values[side].length)];
  });
  return parts.every(Boolean) ? parts : texts.map((text) => ["", text, ""]);
}

function screenshot(path, alt) {
  if (!path) return null;
  const stored = byId(`picture-${pictures[path]}`);
  if (!stored) return h("p.place", `The screenshot is not in this page: ${path}`);
  const image = () => h("img", { src: `data:image/png;base64,${stored.textContent}`, alt });
  const enlarge = () => {
    byId("zoom").replaceChildren(image());
    byId("zoom").classList.toggle("whole", matchMedia("(max-width: 760px)").matches);
    byId("zoom").showModal();
  };
  return h("button.shot", { type: "button", title: "Enlarge", click: enlarge }, image());
}

// It stays a file beside the report, whose size it would multiply.
function video(each) {
  const inside = /^\.saffron\/(artifacts\/[a-z0-9/-]+\.webp)$/.exec(each.video ?? "");
  return (
    inside && h("p", h("a", { href: `../${inside[1]}`, target: "_blank" }, "Video"), " ", h("span.place", each.video))
  );
}

const warning = (text) => h("div.box.yellow", text);

const note = ({ kind, held, message, file, line }) =>
  h(
    "div",
    { class: `box ${held ? "yellow" : "plain"}` },
    h("p", h("b", `${held ? "Held" : "Advice"}, ${kind}: `), message, " ", file && h("span.place", `${file}:${line}`)),
  );

const diffOf = (each) =>
  Object.hasOwn(report.diffs ?? {}, each.proposal)
    ? report.diffs[each.proposal]
    : each.adaptations.map((text) => ({ style: "plain", text }));

function proposal(each) {
  if (!each.proposal) return null;
  return h(
    "div",
    h("h3", "Proposal"),
    h(
      "pre.diff",
      diffOf(each).map((line) => h("span", { class: line.style }, line.text)),
    ),
  );
}

// A path that any shell could read as more than a path gets no command.
function commands(each) {
  const argument = (path) =>
    /^[\p{L}\p{M}\p{N}_.][\p{L}\p{M}\p{N}_./: -]*$/u.test(path) && (path.includes(" ") ? `"${path}"` : path);
  const place = argument(`${each.feature}:${each.line}`),
    file = argument(each.proposal ?? "");
  // Only the revision that this page shows is accepted unseen. Some shells read a bare # as a pattern.
  const revision = file && Object.hasOwn(report.revisions ?? {}, each.proposal) && report.revisions[each.proposal];
  const accept = /^[0-9a-f]+$/.test(revision)
    ? `saffron accept "${each.proposal}#${revision}"`
    : `saffron review ${file}`;
  return h(
    "div.commands",
    place && copyButton(`saffron run ${place}`),
    place && each.trace && copyButton(`saffron trace ${place}${each.example ? ` --example ${each.example}` : ""}`),
    file && copyButton(accept),
  );
}

function copyButton(command) {
  const code = h("code", command),
    state = h("small", { "aria-live": "polite" }, "copy");
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(command);
      state.textContent = "copied";
    } catch {
      // a page served over plain http has no clipboard
      getSelection().selectAllChildren(code);
      state.textContent = "selected";
    }
  };
  return h(
    "button",
    {
      type: "button",
      click: copy,
      blur: () => {
        state.textContent = "copy";
      },
    },
    code,
    state,
  );
}
