// What a page says: texts, headings, messages, the value beside a term, and a field's error.

import { accessibleNameOf, labelsOf } from "./accessible_name";
import { ROLES, WORDS } from "./config";
import { findControls, isVisible } from "./controls";
import { classSays, MARKUP } from "./markup";
import { faceOf, hasIdentifier, hasNameLike } from "./names";
import { folded } from "./normalize";
import { mayHold, saying } from "./own_text";
import { findCells } from "./records";
import { dialogAround } from "./regions";
import { hasRole, isControl, isField, isHeading, isTickable, levelOf, roleOf, withRole } from "./roles";
import {
  hasWords,
  innermostWith,
  isInline,
  lineAround,
  linesIn,
  patternOf,
  plain,
  textOf,
  textWithout,
  wholeTextOf,
  wordsOf,
} from "./text";
import { everythingIn, innermost, outermost, select, startOf, unique } from "./search_area";
import {
  areNested,
  boxesAround,
  childrenOf,
  descendantsOf,
  isInside,
  isPageWide,
  nearest,
  parentOf,
  referredTo,
} from "./tree";
import { isBehind, isSeen } from "./visibility";

// For a value that shares an element with its term, as in "Total: 5", how many characters come before it.
export const termLengths = new WeakMap();

export function* findTexts(root: Root, query: Query) {
  const pattern = patternOf(query.text);
  const found = innermostWith(root, pattern);
  // A message is the whole of its line, and not a bold phrase in it.
  const isWholeLine = (element) =>
    linesIn(lineAround(element)).some((line) => pattern.test(line)) ||
    pattern.test(messageOf(nearest(element, (at) => !isInline(at))));
  if (query.kind === "message") {
    const inBoxes = select(root, MARKUP.anyMessage).filter((box) => pattern.test(messageOf(box)));
    return yield innermost([...found.filter(isWholeLine), ...inBoxes]);
  }
  yield found;
  if (!query.loose && query.purpose !== "none") return;
  const typed = select(root, "input:not([type=password], [type=checkbox], [type=radio], [type=hidden]), textarea");
  yield typed.filter((field) => pattern.test(field.value) && isSeen(field));
  const pictured = withRole(root, ["img", "button", "link"]).filter(
    (one) => folded(accessibleNameOf(one)) === folded(query.name),
  );
  yield pictured.filter((one) => isSeen(one) && !hasWords(faceOf(one)));
}

const isCloser = (element: Element) => isControl(element) && hasNameLike(element, WORDS.closer);
export const messageOf = (box: Element) => plain(textWithout(box, isCloser));

const FAILURE_MARKUP = `${MARKUP.error}, [class*=warn i]`;

// Only the nearest marks count: a form or a page may have "errors" in its class for another reason.
function isMarkedAsFailure(text: Element) {
  const isWrapper = (at) => !isPageWide(at) && !at.matches("form") && !select(at, "input, select, textarea").length;
  const marked = nearest(text, (at) => !isWrapper(at) || at.matches(`${MARKUP.success}, ${FAILURE_MARKUP}`));
  return Boolean(marked) && isWrapper(marked) && !marked.matches(MARKUP.success);
}

// Messages that are marked as a success or say so, and that neither look nor read like a failure.
function successesIn(root: Root) {
  const isMarked = (box, markup) =>
    [box, parentOf(box), ...childrenOf(box)].some((one) => one.matches(markup) && !isControl(one));
  const looksLikeMessage = (box) =>
    /alert|flash|message|noti[cf]|toast|snack|banner|^success$/i.test(box.getAttribute("class"));
  const boxes = [
    ...select(root, MARKUP.anyMessage),
    ...select(root, MARKUP.success).filter((box) => looksLikeMessage(box) && !isControl(box)),
  ];
  const isSuccess = (box) =>
    (isMarked(box, MARKUP.success) || WORDS.success.test(messageOf(box))) &&
    !isMarked(box, FAILURE_MARKUP) &&
    !WORDS.failure.test(messageOf(box).split(/[.!]\s/)[0]);
  return innermost(unique(boxes).filter((box) => hasWords(messageOf(box)) && isSuccess(box)));
}

export function* findMessages(root: Root, query: Query) {
  if (query.kind === "success" && query.text)
    return yield innermostWith(root, patternOf(query.text)).filter((text) => !isMarkedAsFailure(text));
  if (query.kind === "success") return yield successesIn(root);
  if (query.text) return yield* findTexts(root, query);
  yield innermost(select(root, `output, ${MARKUP.anyMessage}`).filter((box) => hasWords(wordsOf(box))));
}

// "The heading" is the one that heads the content: not the site's name, and not one further down.
export function* findHeadings(root: Root, query: Query) {
  if (query.name || query.hasText || query.nth !== undefined || query.purpose === "all" || query.purpose === "none")
    return yield* findControls(root, query);
  const all = withRole(root, ["heading"]).filter((heading) => wordsOf(heading));
  const isMargin = (box) => hasRole(box, [...ROLES.margins, "complementary"]) || box.matches(MARKUP.header);
  const inMargin = (heading) => nearest(heading, (at) => isMargin(at) && isInside(parentOf(at), startOf(root)));
  const front = all.filter((heading) => !isBehind(heading));
  const content = (front.length ? front : all).filter((heading) => !inMargin(heading));
  const topOf = (headings) => headings.filter((heading) => levelOf(heading) === Math.min(...headings.map(levelOf)));
  // A page's own title may stand in its <header>.
  const titles = front.filter(
    (heading) => levelOf(heading) === 1 && nearest(heading, "header") && !nearest(heading, "nav, aside"),
  );
  yield topOf(content).some((heading) => levelOf(heading) === 1) ? topOf(content) : [...titles, ...topOf(content)];
  yield topOf(all);
}

// The outermost element that says no more than this one.
function wrapperOf(element: Element) {
  let top = element;
  while (
    !top.matches("dt, th, td") &&
    !isPageWide(parentOf(top)) &&
    folded(wordsOf(parentOf(top))) === folded(wordsOf(element)) &&
    childrenOf(parentOf(top)).length === 1
  )
    top = parentOf(top);
  return top;
}

function valueAfter(term: Element) {
  const siblings = childrenOf(parentOf(term)).filter((one) => one.checkVisibility());
  const after = siblings.slice(siblings.indexOf(term) + 1);
  if (roleOf(term) === "term") return after.slice(0, 1).filter((one) => roleOf(one) === "definition");
  if (roleOf(term) === "columnheader" && !term.matches("tbody *")) return [];
  if (hasRole(term, ROLES.cells)) {
    const next = after.findIndex((cell, at) => at > 0 && roleOf(cell) === "rowheader"); // the next term
    const own = next < 0 ? after : after.slice(0, next);
    return [own.find(wordsOf) ?? own.at(-1)].filter((one) => one && roleOf(one) !== "columnheader");
  }
  const looseText = plain(textWithout(parentOf(term), () => true));
  if (!/^[:：]?$/.test(looseText) || nearest(term, "a, button")) return [];
  const worded = siblings.filter((one) => one === term || wordsOf(one));
  // A tile may put its figure above its caption.
  if (worded.length === 2 && worded[1] === term && /\d/.test(wordsOf(worded[0])) && wordsOf(worded[0]).length < 20)
    return [worded[0]];
  const [next] =
    siblings.length === 2 ? after : after.filter((one) => wordsOf(one) || !one.matches("br, svg, i, img")).slice(0, 1);
  if (!next || isField(next) || isPageWide(parentOf(term)) || (isHeading(term) && wordsOf(next).length > 40)) return [];
  const isTerm = (one: Element) => /[:：]$/.test(wordsOf(one)) || (one.nodeName === "LABEL" && worded.length !== 2);
  return (worded.length === 2 || isTerm(term)) && !isTerm(next) ? [next] : [];
}

// "Total: 5", "Total $5" and "Ticket <b>A-1</b>", but not "Total weight: 5".
function valuesInLine(root: Root, said: string) {
  const [name, may] = [folded(said), mayHold(root, said)];
  const found = [];
  for (const element of everythingIn(root)) {
    if (element.childElementCount > 6 || !may(element) || nearest(element, "a, button")) continue;
    const [text, line] = [textOf(element), wordsOf(element)];
    const rest = line.slice(name.length);
    if (folded(line.slice(0, name.length)) !== name || linesIn(text).length > 1) continue;
    const joint = /^(\s*[:：]\s*(?=\S)|\s+(?=[^\p{L}\p{N}\s]?\d))/u.exec(rest)?.[0];
    const marked = childrenOf(element).find(
      (child) => wordsOf(child) && rest.replace(/^\s*[:：#]?\s*/, "").startsWith(wordsOf(child)),
    );
    if (
      marked &&
      /^[\s:：]/.test(rest) &&
      (rest.trimEnd().endsWith(wordsOf(marked)) || marked.matches("b, strong, code"))
    )
      found.push(marked);
    else if (joint) found.push((termLengths.set(element, name.length + joint.length), element));
  }
  return innermost(found);
}

// "History (3)" is a section with a count, and "Crew:" the next term.
const isValue = (element: Element) =>
  !(nearest(element, isHeading) && /\(\d+\)$/.test(wordsOf(element))) && !/[:：]$/.test(wordsOf(element));

export function* findValues(root: Root, query: Query, doubt: Doubt) {
  const name = folded(query.name);
  const isLabelled = (one) =>
    (one.matches("[aria-label], [aria-labelledby], input, select, textarea, output, meter, progress") ||
      isField(one)) &&
    (!isControl(one) || isTickable(one)) &&
    !isHeading(one) &&
    !hasRole(one, ["columnheader", "navigation"]) &&
    folded(accessibleNameOf(one)) === name &&
    isVisible(one, (at) => isSeen(at) || (at.nodeName === "OUTPUT" && at.checkVisibility()));
  yield innermost(everythingIn(root).filter(isLabelled));
  if (roleOf(startOf(root)) === "row") yield* findCells(root, query, doubt);
  const terms = saying(root, query.name).filter((term) => folded(wordsOf(term)) === name);
  yield unique(terms.map(wrapperOf).flatMap(valueAfter).filter(isValue));
  yield valuesInLine(root, query.name).filter(isValue);
  yield* findControls(root, { ...query, kind: "field", loose: false });
  const isIdentified = (one) => one.attributes.length && hasIdentifier(one, query.name) && one.checkVisibility();
  if (query.loose) yield innermost(everythingIn(root).filter(isIdentified));
}

// The fields that the browser has objected to. It moves the focus to the one whose message it shows.
const reported = new WeakSet();
addEventListener("invalid", (event) => reported.add(event.composedPath()[0]), true);

// The errors of the field that is the scope: those tied to it, or else those in the box that holds only it.
export function* findErrors(field: Element) {
  const worded = (elements) => innermost(elements.filter((one) => hasWords(wordsOf(one))));
  const isError = (one) => roleOf(one) === "alert" || classSays(one, "error");
  const isInvalid = field.matches("[aria-invalid]:not([aria-invalid=false])");
  const described = worded(referredTo(field, "aria-describedby"));
  const flagged = described.flatMap((one) => [one, ...descendantsOf(one)]).filter(isError);
  yield worded([...referredTo(field, "aria-errormessage"), ...flagged]);
  const own = [field, ...labelsOf(field)];
  const isApart = (one) => !one.matches("label, legend") && !own.some((part) => areNested(part, one));
  for (const around of boxesAround(field, 8)) {
    if (around.nodeName === "FORM" || around === dialogAround(field)) break;
    const inside = descendantsOf(around);
    if (inside.some((one) => isField(one) && !isInside(one, field) && isSeen(one))) break;
    const errors = worded(inside.filter(isError).filter(isApart));
    if (errors.length) return yield outermost(errors);
  }
  if (isInvalid) yield described;
  // The browser draws its own message outside the document, so the field stands for it.
  const refusedByForm = field.form && !field.form.noValidate && field.matches(":user-invalid");
  if (refusedByForm || (reported.has(field) && field.matches(":focus:invalid"))) yield [field];
}

// `query` is what it was found as.
export const contentOf = (element: Element, query?: Query) =>
  query?.kind === "error" && isField(element) ? element.validationMessage : wholeTextOf(element);
