// The one generator: from an element to the plainest targets that find it and nothing else. find.ts is its reverse.
import { BY_ROLE, KINDS, ROLES } from "./config";
import { clickEffectOf, isVisible } from "./controls";
import { find } from "./find";
import { bySelector, cssOf, frameSelectors, marksOf, markupTargets } from "./identifiers";
import { allNamesOf, bestNameOf } from "./names";
import { trimmed } from "./normalize";
import { saying } from "./own_text";
import { refOf } from "./readings";
import { hasRole, isControl, isField, isTickable, nearestWithRole, roleOf } from "./roles";
import { boxTargets, isSteady, scopesOf } from "./scopes";
import { hasWords, linesIn, textOf, wordsOf } from "./text";
import { select, unique } from "./search_area";
import { areNested, childrenOf, nearest, parentOf } from "./tree";
import { isSeen, isThere } from "./visibility";
import { columnNameOf } from "./widgets/table";

const LONGEST_NAME = 120;
const LONGEST_TERM = 60;
const MOST_PROPOSED = 3;

function kindOf(element: Element) {
  if (element.matches("input[type=file]")) return "upload";
  return (
    BY_ROLE.controls.find((kind) => hasRole(element, KINDS[kind][0])) ??
    (roleOf(element) === "group" ? "field" : "control")
  );
}

// An icon font's letter, from Unicode's private use area, is no name: nobody can read it in a diff.
const namesOf = (element: Element) =>
  unique([bestNameOf(element), ...allNamesOf(element)].map(trimmed))
    .filter((name) => /[^\p{Co}\p{Cf}\s]/u.test(name) && name.length <= LONGEST_NAME)
    .slice(0, 2);

// Its names that are not its text.
function labelsFor(element: Element) {
  const text = wordsOf(element);
  return namesOf(element).filter((name) => !text.includes(name) && !(text && name.includes(text)));
}

// `needsScope`: It counts only inside something that has a name.
type Way = Proposed & { needsScope?: boolean };
const called = (kind: string, names: string[]): Way[] => names.map((name) => ({ kind, name }));

// For a control that a step operates.
function* waysToOperate(element: Element, { mayBeMarkup = true, keepsCount = false } = {}): Iterable<Way> {
  const [kind, names] = [kindOf(element), namesOf(element)];
  // A post's own link often says when it was written.
  const isAge = (name) => kind === "link" && !isSteady(name);
  // "Inbox (3)" is "Inbox (4)" tomorrow. The search takes the words without the count only where it is one.
  const uncounted =
    /^(button|link|tab|menuItem)$/.test(kind) && /^(.*\p{L}) ?(\(\d+\)|\d[\d.,]*)$/u.exec(names[0] ?? "");
  if (uncounted && !keepsCount) yield { kind, name: uncounted[1] };
  // A calendar's "10" says less than its label, "May 10".
  const wordsFirst = unique([...names.filter((name) => /\p{L}/u.test(name)), ...names]);
  yield* wordsFirst.filter((name) => !isAge(name)).map((name) => ({ kind, name }));
  if (!names.length && isTickable(element)) yield { kind, needsScope: true };
  if (mayBeMarkup) yield* markupTargets(element);
  yield* called(kind, names.filter(isAge));
  if (!names.length) yield { kind };
}

// For any element at all.
function* waysToPoint(element: Element, use: string): Iterable<Way> {
  if (kindOf(element) !== "control" || isControl(element))
    return yield* waysToOperate(element, { keepsCount: use === "see" });
  const text = wordsOf(element);
  yield* called("control", namesOf(element).filter(isSteady));
  const isLine = hasWords(text) && text.length <= LONGEST_NAME && linesIn(textOf(element)).length === 1;
  if (isLine && isSteady(text) && !labelsFor(element).length) yield { kind: "text", text, match: "exact" };
  yield* waysToRead(element);
}

// The words that stand before an element's own.
function termBefore(element: Element) {
  const text = wordsOf(element);
  const around = nearest(element, (at) => wordsOf(at) !== text);
  const lines = around ? linesIn(textOf(around)) : [];
  return trimmed(lines[lines.indexOf(text) - 1] ?? wordsOf(around ?? element).split(text)[0]);
}

// For an element whose text is checked or captured. "The $45 that says $45" would pass on any other $45.
function* waysToRead(element: Element): Iterable<Way> {
  const [kind, text] = [kindOf(element), wordsOf(element)];
  if (isField(element)) return yield* waysToOperate(element);
  const cell = nearestWithRole(element, ...ROLES.cells);
  const isCell = cell && wordsOf(cell) === text;
  if (isCell && columnNameOf(cell)) yield { kind: "cell", name: columnNameOf(cell), needsScope: true };
  const terms = hasWords(text) ? [termBefore(element)].filter((one) => /\p{L}/u.test(one)) : [];
  // One with several numbers is a date or the like.
  const isTerm = (name) => name.length <= LONGEST_TERM && isSteady(name) && !/\d\D+\d/.test(name);
  yield* called("value", terms.filter(isTerm));
  yield* boxTargets(element);
  yield* called(kind === "control" ? "value" : kind, labelsFor(element).filter(isTerm));
  if (kind === "heading") yield { kind };
  yield* markupTargets(element);
  // A lone paragraph is so by chance.
  if (kind !== "control") yield { kind, needsScope: true };
  if (isCell) yield { kind: "cell", nth: childrenOf(parentOf(cell)).indexOf(cell), needsScope: true };
  yield { ...bySelector(CSS.escape(element.localName)), needsScope: true };
}

// It remembers each search, so one generator serves all the controls of a page.
export class TargetGenerator {
  #known = new Map();

  // `scope`: A scope that is given, so that no other is tried.
  constructor(private scope?: { roots: Element[]; name?: string }) {}

  #found(target: Proposed, purpose: Query["purpose"]): Element[] {
    const key = JSON.stringify([target, purpose]);
    if (!this.#known.has(key)) {
      const roots = target.within ? this.#found(target.within, "scope") : (this.scope?.roots ?? [document]);
      const found = roots.flatMap((root) => this.#search(root, target, purpose));
      this.#known.set(key, found);
    }
    return this.#known.get(key);
  }

  // Only Python can turn a text into its pattern, and only Playwright has locators: it verifies these again.
  #search(root: Root, { text, within, ...target }: Proposed, purpose: Query["purpose"]) {
    if (text) return saying(root, text);
    if (!target.selector && !target.testId)
      return find(root, { ...target, purpose, scopeName: within?.name ?? this.scope?.name });
    const found = select(root, cssOf(target)).filter((one) => one !== root && isVisible(one, isThere));
    return target.nth === undefined ? found : found.slice(target.nth).slice(0, 1);
  }

  // Each way that finds only what `isIt`, with the nearest scope that makes it so.
  *#verified(element, ways: Iterable<Way>, purpose, isIt) {
    for (const { needsScope, ...target } of ways) {
      const findsIt = (one) => this.#found(one, purpose).length === 1 && isIt(this.#found(one, purpose)[0]);
      if ((this.scope || !needsScope) && findsIt(target)) {
        yield target;
      } else if (!this.scope && (needsScope || target.nth === undefined)) {
        const scoped = scopesOf(element)
          .filter((scope) => !needsScope || scope.name || !KINDS[scope.kind])
          .map((within) => ({ ...target, within }))
          .find(findsIt);
        if (scoped) yield scoped;
      }
    }
  }

  // What a step would call a control, or null. A position is the last resort.
  spoken(element: Element) {
    const [kind, [name]] = [kindOf(element), namesOf(element)];
    const isIt = (one) => one === element || clickEffectOf(one) === clickEffectOf(element);
    const [target] = this.#verified(element, waysToOperate(element, { mayBeMarkup: !name }), "act", isIt);
    const nth = target ? -1 : this.#found({ kind, name }, "all").indexOf(element);
    return target ?? (nth >= 0 && kind !== "control" ? { kind, name, nth } : null);
  }

  // Whether a step must say what kind of control it is.
  needsNoun(element: Element, target: Proposed) {
    const kind = target.kind === "upload" ? "upload" : isField(element) ? "field" : "control";
    const found = target.name && target.nth === undefined ? this.#found({ ...target, kind }, "act") : [];
    return found.length !== 1 || clickEffectOf(found[0]) !== clickEffectOf(element);
  }

  // The cell or the value that an element's text is, or null.
  holder(element: Element) {
    const ways = [...waysToRead(element)].filter(({ kind, name }) => /^(cell|value)$/.test(kind) && name);
    const [target] = this.#verified(element, ways, "one", (one) => wordsOf(one) === wordsOf(element));
    return target ?? null;
  }

  // A few targets to store, each with what it finds.
  stored(element: Element, use, nth) {
    const reads = use === "read";
    const purpose = reads ? "one" : "act";
    const ways = [...(reads ? waysToRead(element) : waysToPoint(element, use))];
    const placed = nth === null ? ways : ways.map((way) => ({ ...way, nth, needsScope: false }));
    // A text is found in the innermost element that has it, and a value in its cell.
    const mayNest = reads || !(isControl(element) || isField(element));
    const isIt = (one) => one === element || (mayNest && areNested(one, element) && wordsOf(one) === wordsOf(element));
    // Two links to one address are one control, which matters only when nothing tells them apart.
    const isTwin = (one) => use === "act" && clickEffectOf(one) === clickEffectOf(element);
    const proposed = [];
    for (const test of [isIt, isTwin]) {
      for (const target of this.#verified(element, placed, purpose, test)) {
        const icon = this.#iconOf(element, target.within);
        if (proposed.push({ target, ref: refOf(this.#found(target, purpose)[0]), icon }) === MOST_PROPOSED)
          return proposed;
      }
    }
    return proposed;
  }

  // For the healer, the icon or class that only this nameless element has.
  #iconOf(element: Element, within) {
    const isOwn = ({ selector }) => this.#found({ ...bySelector(selector), within }, "act").length === 1;
    return (!namesOf(element).length && marksOf(element).find(isOwn)?.mark) || null;
  }
}

// A selector that finds this frame element and no other, or null.
export const frameSelectorOf = (frame: Element) =>
  frameSelectors(frame).find((selector) => select(document, selector).filter(isSeen).length === 1) ?? null;
