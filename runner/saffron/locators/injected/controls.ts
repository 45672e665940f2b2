// The buttons, links and fields that a name may mean. Each search yields its groups from the best fit to the worst.

import { accessibleNameOf, labelsOf, tiedLabelsOf } from "./accessible_name";
import { captionsOf, captionsWithout } from "./captions";
import { KINDS, ROLES, WORDS } from "./config";
import { MARKUP } from "./markup";
import {
  allNamesOf,
  bestNameOf,
  faceOf,
  hasIdentifier,
  hasNameLike,
  labelTextsOf,
  saysAsPiece,
  shownNamesOf,
  TIPS,
} from "./names";
import { folded, normalizedName, placeOfWords, trimmed, wordsIn } from "./normalize";
import { mayHold, saying } from "./own_text";
import { hasRole, isControl, isField, isInMargin, roleOf, withRole } from "./roles";
import { hasWords } from "./text";
import { isLarge, remembered, styleOf } from "./cache";
import { everythingIn, innermost, select, startOf, unique } from "./search_area";
import { isElement, nearest, parentOf, referredTo } from "./tree";
import { isLaidOut, isSeen, isThere } from "./visibility";
import { looseRadioGroups } from "./widgets/checkbox";
import { codeBoxesOf } from "./widgets/code";
import { isDatePart } from "./widgets/kinds";
import { shellOf } from "./widgets/select";
import { columnNameOf } from "./widgets/table";

const isDecoy = (element: Element) =>
  element.matches(`input[aria-hidden=true], select[aria-hidden=true], ${MARKUP.tray}`);

// A styled field hides its real input, and is seen where its label or its box is.
export function isVisible(element: Element, test: ElementTest = isSeen) {
  if (isDecoy(element)) return false;
  if (test(element)) return true;
  if (element.nodeName === "OPTION") return test(element.closest("select") ?? element);
  if (element.nodeName !== "INPUT" || element.type === "hidden") return false;
  if (element.matches("[type=checkbox], [type=radio]") && labelsOf(element).some(test)) return true;
  if (styleOf(element).display === "none" || !isLaidOut(parentOf(element))) return false;
  if (element.matches("[type=checkbox], [type=radio], [type=range]")) return test(parentOf(element));
  return roleOf(element) === "combobox" && shellOf(element) !== element && test(shellOf(element));
}

export function invitesClick(element: Element) {
  const asks = (at) => at.matches("[onclick], a, [tabindex='0']:not(main, body), [draggable=true], th[aria-sort]");
  return styleOf(element).cursor === "pointer" || [element, parentOf(element)].some((at) => at && asks(at));
}

// The outermost element of what looks clickable.
export const startsClickable = (element: Element) =>
  invitesClick(element) && !invitesClick(parentOf(element) ?? element);

const givenName = remembered((element) => normalizedName(accessibleNameOf(element)));
// "Edit [e]" is also called "Edit". Only the page's name loses its key, so that "Option [A]" never finds "Option [B]".
const shownNames = remembered((element) => {
  const withoutKey = allNamesOf(element)
    .filter((name) => WORDS.accessKey.test(name))
    .map((name) => name.replace(WORDS.accessKey, ""));
  return [...shownNamesOf(element), ...withoutKey].map(normalizedName);
});
const takesCaption = (element: Element) =>
  (isField(element) || !isControl(element) || element.hasAttribute("aria-haspopup")) &&
  !labelTextsOf(element).length &&
  !isDatePart(element);
const captions = remembered((element) => (takesCaption(element) ? captionsOf(element).map(normalizedName) : []));

// A field that was there beside the recorded one, and so has no claim to its caption. See record/pinning.py.
function isKnownNeighbour(field: Element, { besides = [] }: Query) {
  const names = () => [field.getAttribute("name"), trimmed(bestNameOf(field)), field.getAttribute("id")];
  return besides.some(({ role, name }) => role === roleOf(field) && names().includes(name));
}

// The fields next to the named one that would take its caption if it were gone.
function captionHeirs(root: Root, query: Query) {
  const name = normalizedName(query.name);
  const fields = withRole(root, KINDS[query.kind].flat()).filter((one) => isField(one) && isVisible(one));
  const at = fields.findIndex((one) => shownNames(one).includes(name) || captions(one).includes(name));
  const inherits = (one) => takesCaption(one) && captionsWithout(one, fields[at]).map(normalizedName).includes(name);
  const neighbours = at < 0 ? [] : [fields[at - 1], fields[at + 1]].filter(Boolean);
  return neighbours.filter((one) => inherits(one) && !isKnownNeighbour(one, query));
}

// "Issues 4" and "Basket (2)" are called "Issues" and "Basket". "Page 2" is not "Page".
function isNameWithCount(element: Element, name: string) {
  const face = normalizedName(faceOf(element));
  if (!face.startsWith(name)) return false;
  const rest = face.slice(name.length);
  return /^ ?\(\d+\)$/.test(rest) || (/^ ?\d[\d.,]*[k+]?$/.test(rest) && saysAsPiece(element, name));
}

// In the row "Tern", "Actions for 'Tern'" is called "Actions".
function isNameWithScope(element: Element, name: string, scope: string) {
  const at = scope ? placeOfWords(scope, accessibleNameOf(element)) : -1;
  if (at < 0) return false;
  const words = wordsIn(accessibleNameOf(element)).toSpliced(at, wordsIn(scope).length);
  return words.join(" ").replace(WORDS.linking, "") === wordsIn(name).join(" ");
}

const NAMES_ITSELF = "[aria-label], [aria-labelledby], [alt]";

// Working out every name of a long page is slow, and most controls are called by their own text.
const isNamedByText = remembered(
  (element) =>
    !isField(element) &&
    hasWords(element.textContent) &&
    !element.matches(NAMES_ITSELF) &&
    !element.querySelector(NAMES_ITSELF),
);

const SAYS_MORE = [...TIPS, "aria-haspopup"].map((name) => `[${name}]`).join();
const soleWordsOf = remembered((element) => {
  const isPlain = isControl(element) && isNamedByText(element) && !tiedLabelsOf(element).length;
  const saysMore = element.matches(SAYS_MORE) || element.querySelector(SAYS_MORE);
  return isPlain && !saysMore ? wordsIn(element.textContent) : [];
});

// On a very large page, a control whose text is plainly another name is not worth naming. CSS may add to its text.
function worthNaming(root: Root, name: string): ElementTest {
  if (!isLarge(startOf(root))) return () => true;
  const [may, words] = [mayHold(root, name), wordsIn(name)];
  return (element) => may(element) || soleWordsOf(element).every((word) => words.includes(word));
}

function waysToName(root: Root, query: Query) {
  const name = normalizedName(query.name);
  const [may, isGiven] = [mayHold(root, query.name), (element) => givenName(element) === name];
  const ways = [(element) => (may(element) || !isNamedByText(element)) && isGiven(element), isGiven];
  if (query.match === "exact") return ways;
  ways.push(
    (element) => shownNames(element).includes(name),
    (element) => isNameWithCount(element, name) || isNameWithScope(element, name, query.scopeName),
    (element) =>
      (isField(element) || query.kind === "dropdown" || query.kind === "field") &&
      captions(element).includes(name) &&
      !isKnownNeighbour(element, query),
    (element) => Boolean(query.scopeName) && isField(element) && normalizedName(columnNameOf(element)) === name,
  );
  return ways;
}

// Only a field goes by a part of its name: "Save" is never "Save as draft".
function looseWaysToName(query: Query) {
  const place = (element) =>
    [...allNamesOf(element), ...captions(element)].map((name) => placeOfWords(query.name, name));
  const isTyped = (element) => /^(email|password)$/.test(element.type) && element.type === folded(query.name);
  const byIdentifier = (element) => hasIdentifier(element, query.name) || isTyped(element);
  if (query.kind === "heading") return [(element) => place(element).some((at) => at >= 0)];
  return [
    (element) => isField(element) && place(element).includes(0),
    (element) => isField(element) && place(element).some((at) => at > 0),
    (element) => (isField(element) || !allNamesOf(element).length) && byIdentifier(element),
  ];
}

function isSearchBox(element: Element) {
  if (roleOf(element) === "searchbox") return true;
  if (element.nodeName !== "INPUT" || !hasRole(element, ["textbox", "combobox"])) return false;
  return nearest(element, "search, [role=search]") !== null || hasNameLike(element, WORDS.search);
}

// Sets of elements, from those that the kind plainly means to those that people also call so.
function* families(root: Root, { kind, name }: Query) {
  const [first, ...others] = KINDS[kind];
  if (kind === "search") {
    const boxes = withRole(root, first).filter(isSearchBox);
    // One that calls itself something else, such as a filter, comes second.
    yield boxes.filter((box) => !allNamesOf(box).length || hasNameLike(box, WORDS.search));
    return yield boxes;
  }
  if (kind === "editor")
    return yield withRole(root, first).filter((field) => field.nodeName !== "INPUT" && roleOf(field) === "textbox");
  yield withRole(root, first);
  if (kind === "dropdown") yield select(root, `${MARKUP.opener}, ${MARKUP.dropdown}`);
  if (!name) return;
  for (const roles of others) yield withRole(root, roles);
  if (kind === "field") yield select(root, `${MARKUP.opener}, input[type=file]`);
  if (kind === "field" || kind === "dropdown") {
    yield withRole(root, ["group"]).filter((group) => withRole(group, ROLES.fields).length);
    yield looseRadioGroups(root);
  }
}

// It is called by the user's own name, or by none. It is the menu that has the way to sign out.
function userMenus(root: Root) {
  const openers = select(root, `[aria-haspopup], [aria-expanded], summary, ${MARKUP.dropdown}`);
  const isMenu = (next) => !openers.includes(next) || roleOf(next) === "list";
  const menusOf = (opener) => [
    opener,
    ...[opener.nextElementSibling].filter(isMenu),
    ...referredTo(opener, "aria-controls"),
  ];
  return openers.filter(
    (opener) =>
      menusOf(opener).some((menu) => menu && WORDS.signOut.test(menu.textContent)) &&
      !WORDS.signOut.test(faceOf(opener)),
  );
}

const clickableTexts = (root: Root, name: string) =>
  saying(root, name, (one) => !isLarge(one)).filter((one) => invitesClick(one) && !nearest(one, isField));
const MAY_BE_TEXT = ["control", "button", "link", "tab", "menuItem", "option", "icon", "dropdown"];

export function* findControls(root: Root, query: Query) {
  const sets = [...families(root, query)];
  // What shows only under the pointer can be clicked, and cannot be seen.
  const tests = query.purpose === "act" ? [isSeen, isThere] : [isSeen];
  const visible = (elements, test) => innermost(elements.filter((element) => isVisible(element, test)));
  if (!query.name) {
    for (const test of tests) for (const set of sets) yield visible(set, test);
    return;
  }
  const isWorthNaming = worthNaming(root, query.name);
  const likely = [];
  const likelyIn = (at) => (likely[at] ??= sets[at].filter(isWorthNaming));
  const named = (ways) => sets.flatMap((_, at) => ways.map((way) => () => likelyIn(at).filter(way)));
  for (const test of tests) {
    for (const group of named(waysToName(root, query))) yield visible(group(), test);
    if (MAY_BE_TEXT.includes(query.kind) && query.match !== "exact")
      yield visible(clickableTexts(root, query.name), test);
  }
  if (query.purpose === "rivals" && query.match !== "exact") yield captionHeirs(root, query);
  if (!query.loose) return;
  for (const group of named(looseWaysToName(query))) yield visible(group(), isSeen);
  if (WORDS.userMenu.test(query.name)) yield visible(userMenus(root), isSeen);
}

// For an absence: whatever a person might call by this name, whatever its role.
export function namesakes(root: Root, query: Query) {
  const pressed = MAY_BE_TEXT.includes(query.kind);
  const roles = pressed ? [...ROLES.controls, ...KINDS[query.kind].flat()] : KINDS[query.kind].flat();
  const related = roles.some((role) => ROLES.fields.includes(role)) && !pressed ? ROLES.fields : roles;
  const fits = (element) =>
    allNamesOf(element).some((name) => placeOfWords(query.name, name) === 0) ||
    (!/\p{L}{2}/u.test(faceOf(element)) && placeOfWords(query.name, accessibleNameOf(element)) >= 0);
  const exact = [...findControls(root, { ...query, loose: false })].flat();
  const wider = everythingIn(root).filter(
    (element) => hasRole(element, related) && fits(element) && isVisible(element),
  );
  return innermost(unique([...exact, ...wider]));
}

// A namesake that a person can tell from what the step means, by its kind or by the words on it.
export function isPlainlyOther(element: Element, query: Query) {
  const isOfKind =
    hasRole(element, KINDS[query.kind][0]) ||
    (/^(button|link)$/.test(query.kind) && hasRole(element, ["button", "link"]));
  const words = [faceOf(element), ...labelTextsOf(element)].filter((text) => /\p{L}{2}/u.test(text));
  const name = normalizedName(query.name);
  const saysMore =
    words.length > 0 &&
    !shownNames(element).includes(name) &&
    !words.map(normalizedName).includes(name) &&
    !isNameWithCount(element, name);
  return !isOfKind || saysMore || (isField(element) && !allNamesOf(element).map(normalizedName).includes(name));
}

export function* findClosers(root: Root) {
  const buttons = withRole(root, ["button", "link"]).filter(isSeen);
  yield buttons.filter((button) => hasNameLike(button, WORDS.closer));
  if (isElement(root)) yield buttons.filter((button) => WORDS.cancel.test(accessibleNameOf(button)));
}

export function submits(element: Element) {
  const button = element.closest("button, input");
  return Boolean(button?.matches("[type=submit], [type=image], button:not([type])") && button.form);
}

export function* findSubmitters(root: Root) {
  yield withRole(root, ["button"]).filter((button) => submits(button) && isSeen(button));
}

const isInRecord = (link: Element) =>
  nearest(link, `tr, li, article, [role=row], ${MARKUP.card}`) !== null && !isInMargin(link, document);

// A link to "#confirm" leaves it to a script what happens, and a script may act on the record that the link is in.
function isScripted(link: Element) {
  if (/^(#!?|javascript:.*|)$/.test(link.getAttribute("href"))) return true;
  if (isInMargin(link, document)) return false;
  const isFragment = /^#(?!!?\/)/.test(link.getAttribute("href"));
  const scrollsTo = isFragment && document.getElementById(link.hash.slice(1));
  if (scrollsTo) return !isSeen(scrollsTo);
  const hasHandler = link.hasAttribute("onclick");
  return isFragment ? isInRecord(link) || hasHandler : isInRecord(link) && hasHandler;
}

// What a click on it does, where the page says so. Two elements that do the same are one control.
export function clickEffectOf(element: Element) {
  if (codeBoxesOf(element).includes(element)) return codeBoxesOf(element)[0];
  const link = nearest(element, "a[href]");
  // In a record, a link's data may tell a script which record it is for.
  if (link && !isScripted(link)) return `link ${link.href} ${isInRecord(link) ? Object.values(link.dataset) : ""}`;
  if (roleOf(element) === "tab" && element.hasAttribute("aria-controls"))
    return `tab ${element.getAttribute("aria-controls")}`;
  if (!submits(element) || !element.name || nearest(element, "tr, li") || element.hasAttribute("onclick"))
    return element;
  return `submit ${[...document.forms].indexOf(element.form)} ${element.name} ${element.value} ${element.formAction}`;
}
