// The `saffron=` selector engine. It runs in Playwright's isolated world, so a page can neither see nor break it.
// A query is `saffron=<verb>` or `saffron=<verb>:<percent-encoded JSON>`, and gives elements.

import { isVisible } from "./controls";
import { holding } from "./element_at_rect";
import { evidenceIn } from "./evidence";
import { find } from "./find";
import { frameSelectorOf, TargetGenerator } from "./generator";
import { inventoryOf, pointedAt } from "./inventory";
import { isEntryLost, leaveEntryFor, watchEntry } from "./lost_input";
import { aimAt } from "./pointer";
import { hasReacted, watchReaction } from "./reaction";
import { elementAt, readingOf } from "./readings";
import { scrollOn, scrollToEdge } from "./scrolling";
import { surroundingsOf } from "./surroundings";
import { survey } from "./survey";
import { innermostWith, patternOf, textOf } from "./text";
import { boxOf, forget } from "./cache";
import { bestGroup, partsOf, select } from "./search_area";
import { parentOf } from "./tree";
import { isSeen } from "./visibility";
import { calendarFor, monthsShown, turnerTowards } from "./widgets/calendar";
import { tickHandleOf, tickOf } from "./widgets/checkbox";
import { codeBoxesOf } from "./widgets/code";
import { selectText } from "./widgets/editor";
import { datePartsOf } from "./widgets/kinds";
import { filterOf, openerOf, optionsCalled, optionsOf, popupOf, removerOf, shellOf } from "./widgets/select";
import { wordsOfCell } from "./widgets/table";

const MOST_READ = 50;
let matches = [];
let doubts = [];

// A selector can only give elements, so an answer travels in an attribute of one that is not in the page.
function answer(value: unknown) {
  const carrier = document.createElement("i");
  carrier.setAttribute("report", JSON.stringify(value));
  return [carrier];
}

function report(_: Root, { texts, leaving }: { texts?: boolean; leaving?: boolean } = {}) {
  const found = [...new Set(matches)];
  const isSole = found.length === 1;
  const mayJudgeEntry = !(leaving && isSole) || leaveEntryFor(found[0]);
  return answer({
    count: found.length,
    readings: found.slice(0, MOST_READ).map(readingOf),
    doubts: [...new Set(doubts)],
    texts: texts ? found.toSorted((a, b) => Math.round((boxOf(a).top - boxOf(b).top) / 4)).map(wordsOfCell) : [],
    entry_lost: mayJudgeEntry && isEntryLost(),
  });
}

const listOf = (element: Element) => (element ? [element] : []);

const verbs = {
  find: (root, query) => find(root, query, (doubt) => doubts.push(doubt)),
  ref: (_, ref) => listOf(elementAt(ref)),

  // For targets that are locators.
  text: (root, pattern) => innermostWith(root, patternOf(pattern)),
  has: (root, pattern) => (patternOf(pattern).test(textOf(root)) ? [root] : []),
  "has-part": (root, pattern) => (innermostWith(root, patternOf(pattern)).length ? [root] : []),
  shown: (root) =>
    isVisible(root) || (root.matches("input, select, textarea") && isSeen(parentOf(root) ?? root)) ? [root] : [],
  showing: (root, pattern) => [
    ...innermostWith(root, patternOf(pattern)),
    ...select(root, "input:not([type=password]), textarea").filter((field) => patternOf(pattern).test(field.value)),
  ],

  // The parts of widgets.
  handle: (root) => [tickOf(root) === null ? openerOf(root) : tickHandleOf(root)],
  aim: (root, how) => answer(aimAt(root, how)),
  "code-boxes": (root) => codeBoxesOf(root),
  select: (root) => listOf(root.closest("select")),
  popup: (root) => listOf(popupOf(root)),
  remover: (root, name) => listOf(removerOf(root, name)),
  filter: (root) => listOf(filterOf(root)),
  "date-part": (root, at) => listOf(datePartsOf(root)?.[at]),
  "calendar-button": (root) => {
    const around = [shellOf(root), parentOf(root)].flatMap((box) => select(box, "button, [role=button]"));
    return around.filter(isSeen).slice(-1);
  },
  "own-calendar": (root) => listOf(calendarFor(root)),
  months: (root) => answer(monthsShown(root).map(({ month }) => month)),
  near: (root, name) => (name ? bestGroup(optionsCalled(root, name)) : optionsOf(root)),
  turner: (root, date) => listOf(turnerTowards(root, date)),
  watch: (root, before) => (watchEntry(root, before), [root]),
  "select-text": (root, text) => (selectText(root, text) ? [root] : []),
  scroll: (root, rewind) => (scrollOn(root, rewind) ? [root] : []),
  "scroll-to-edge": (root, edge) => (scrollToEdge(root, edge), [root]),
  "watch-reaction": () => (watchReaction(), []),
  reacted: () => answer(hasReacted()),

  // For pictures.
  parts: (root) => partsOf(root),
  holding: (root, box) => listOf(holding(root, box)),

  // Reading.
  nothing: () => [],
  begin: () => {
    [matches, doubts] = [[], []];
    return [];
  },
  collect: (root) => (matches.push(root), []),
  report,
  evidence: (root, values) => answer(evidenceIn(root, values)),
  inventory: (root, words) => answer(inventoryOf(root, words)),
  pointed: (root) => answer(pointedAt(root)),
  generate: (root, { isScoped, scopeName, use, nth }) =>
    answer(new TargetGenerator(isScoped ? { roots: matches, name: scopeName } : undefined).stored(root, use, nth)),
  survey: (_, wanted) => answer(survey(matches, wanted)),
  surroundings: (_, refs) =>
    answer(Object.fromEntries(refs.filter(elementAt).map((ref) => [ref, surroundingsOf(elementAt(ref))]))),
  "frame-selector": (root) => answer(frameSelectorOf(root)),
};

function queryAll(root: Root, selector: string) {
  const [verb, encoded] = selector.split(":");
  try {
    return verbs[verb](root, encoded && JSON.parse(decodeURIComponent(encoded)));
  } finally {
    forget();
  }
}

export default { queryAll, query: (root, selector) => queryAll(root, selector)[0] };
