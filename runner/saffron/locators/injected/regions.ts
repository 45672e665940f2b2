// The parts of a page that a step names: a dialog, a form, a section, a table, the sidebar.

import { accessibleNameOf } from "./accessible_name";
import { KINDS, TEST_ID, WORDS } from "./config";
import { MARKUP } from "./markup";
import { faceOf, hasIdentifier, saysAsPiece } from "./names";
import { folded, isSlugOf, normalizedName, placeOfWords, sameNoun } from "./normalize";
import { saying } from "./own_text";
import { hasRole, isControl, isDialog, isHeading, isInMargin, levelOf, roleOf, withRole } from "./roles";
import { plain, textWithout, wholeTextOf, wordsOf } from "./text";
import { boxOf } from "./cache";
import { everythingIn, innermost, isWithin, outermost, partsOf, select, spanning, unique } from "./search_area";
import { ancestorsOf, areAlike, childrenOf, descendantsOf, isInside, isPageWide, nearest, parentOf } from "./tree";
import { isFloating, isSeen, looksBoxed } from "./visibility";
import { calendarsIn } from "./widgets/calendar";
import { halvesOf, tablesIn } from "./widgets/table";

const TITLES = "legend, caption, figcaption, summary";
const SEMANTIC =
  "section, article, aside, fieldset, form, nav, dialog, details, li, [role=region], [role=group], [role=tabpanel], [role=dialog]";
const MENUS = `[role=menu], [role=listbox], ${MARKUP.popup}`;
const KNOWN_BY_CONTENT = ["alert", "status", "tooltip", "dialog", "banner"];
const TITLED = ["section", "form", "menu", "sidebar", "calendar", "dialog", "banner", "navigation"];

export const isTitle = (element: Element) => isHeading(element) || element.matches(TITLES);

// Many pages write a title as a styled <div> or a label.
const isStyledAsTitle = (text: Element) =>
  !nearest(text, "a, td, li") &&
  (text.matches(`label, strong, b, ${MARKUP.title}`) || parentOf(text).matches(MARKUP.title));

// What a title is the title of: the box that it opens, or else what follows it up to the next title.
export function sectionOf(title: Element) {
  if (title.matches(TITLES)) return parentOf(title);
  const isPeer = (one) =>
    one !== title &&
    !isInside(title, one) &&
    wordsOf(one) &&
    (isHeading(title)
      ? isHeading(one) && levelOf(one) <= levelOf(title)
      : isHeading(one) || (areAlike(one, title) && one.className !== ""));
  const hasPeer = (box) =>
    [box, ...descendantsOf(box)].some((one) => (isHeading(one) || areAlike(one, title)) && isPeer(one));
  const boxes = [];
  for (const around of ancestorsOf(title)) {
    const leads = wordsOf(around).startsWith(wordsOf(title)) || around.matches(SEMANTIC) || !boxes.length;
    if (isPageWide(around) || hasPeer(around) || !leads) break;
    boxes.push(around);
    if (around.matches(SEMANTIC)) return around;
  }
  // A box with no more than the title and its buttons, or that is marked as a header, is the head of a larger one.
  const hasBody = (box) =>
    plain(textWithout(box, (part) => part === title || roleOf(part) === "button")) ||
    box.querySelector("input, select, textarea, iframe, img, ul, ol, table");
  const whole = boxes.filter((box) => hasBody(box) && !box.matches(MARKUP.head));
  if (whole.length) return whole.find(looksBoxed) ?? whole.at(-1);
  const head = boxes.at(-1) ?? title;
  const siblings = childrenOf(parentOf(head));
  const following = siblings.slice(siblings.indexOf(head) + 1);
  let end = following.findIndex(hasPeer);
  // A list of entries straight after the title may head each one at the title's own level, in another style.
  const isEntry = (one) => !isHeading(one) || (levelOf(one) >= levelOf(title) && one.className !== title.className);
  const isOwn = (box) => !isHeading(box) && descendantsOf(box).every(isEntry);
  if (end >= 0 && !following.slice(0, end).some(wordsOf) && isOwn(following[end])) end += 1;
  return spanning(head, [head, ...(end < 0 ? following : following.slice(0, end))]);
}

// A plain box with a heading and a line or two may be only the head of a section, which then runs on to the next heading.
export function overflowOf(section: Element) {
  const holdsHeading = (box) => [box, ...descendantsOf(box)].some(isHeading);
  const hasBody = section.matches(SEMANTIC) || section.querySelector("ul, ol, table, form, input, select, textarea");
  if (hasBody || partsOf(section).length > 1 || looksBoxed(section) || !holdsHeading(section)) return [];
  const siblings = childrenOf(parentOf(section));
  const following = siblings.slice(siblings.indexOf(section) + 1);
  return following.slice(0, Math.max(following.findIndex(holdsHeading), 0));
}

function titlesSaying(root: Root, said: string) {
  const name = folded(said);
  const uncounted = (title) => normalizedName(faceOf(title)).replace(/ ?\(\d+\)$/, "");
  const fits = (title) =>
    uncounted(title) === normalizedName(said) || (saysAsPiece(title, name) && folded(wordsOf(title)).startsWith(name));
  return everythingIn(root).filter((one) => isTitle(one) && wordsOf(one) && fits(one));
}

// A narrow column beside a wide one.
function isSideColumn(element: Element) {
  const box = boxOf(element);
  const isWideBeside = ({ width, top, bottom }) =>
    width > box.width * 1.8 && Math.min(bottom, box.bottom) - Math.max(top, box.top) > 150;
  return box.width > 120 && childrenOf(parentOf(element)).map(boxOf).some(isWideBeside) && wordsOf(element) !== "";
}

// Sets of boxes, from those that the kind plainly means to those that only look it.
function* boxFamilies(root: Root, { kind, name }: Query) {
  const meant = (boxes) => boxes.filter((box) => name || !isInMargin(box, root));
  if (kind === "table") return yield meant(tablesIn(root));
  if (kind === "calendar") return yield calendarsIn(root);
  const [first, ...others] = KINDS[kind];
  const seen = (elements) =>
    elements.filter((one) => isSeen(one) && (!KNOWN_BY_CONTENT.includes(kind) || wordsOf(one)));
  const own = seen(withRole(root, first));
  if (kind === "list") {
    const lists = outermost(meant(own));
    // An empty list takes no room, and is there all the same.
    yield name ? [...own, ...withRole(root, first).filter((list) => !isSeen(list) && list.checkVisibility())] : lists;
    yield meant(withRole(root, first)).filter((list) => list.checkVisibility() && !wordsOf(list) && !name);
    return yield meant(tablesIn(root));
  }
  const isOpen = (menu) => isFloating(menu) && menu.ariaExpanded !== "false" && wordsOf(menu);
  if (kind === "menu") yield outermost(seen(select(root, MENUS)).filter(isOpen));
  yield own;
  const isPart = (box) => !isPageWide(box) && (kind !== "sidebar" || boxOf(box).width < innerWidth / 2);
  if (kind in MARKUP && kind !== "toolbar") yield outermost(seen(select(root, MARKUP[kind]).filter(isPart)));
  for (const roles of others)
    yield seen(withRole(root, roles)).filter((one) => kind !== "sidebar" || boxOf(one).height > boxOf(one).width);
  if (kind === "sidebar") yield outermost(seen(select(root, "div, section").filter(isSideColumn)));
}

function isCalled(box: Element, said: string, kind: string) {
  const names = (kind === "table" ? [box, ...halvesOf(box)] : [box]).map(accessibleNameOf).map(normalizedName);
  return names.includes(normalizedName(said)) || names.includes(normalizedName(`${said} ${kind}`));
}

function hasMarkupName(element: Element, { name, kind }: Query) {
  const nouns = kind === "list" ? [kind, "items"] : [kind];
  const wordings = nouns.flatMap((noun) => [`${name} ${noun}`, `${name}s ${noun}`]);
  const hasClass = (said) => [...element.classList].some((one) => isSlugOf(one, said));
  return hasIdentifier(element, name) || wordings.some((said) => hasIdentifier(element, said) || hasClass(said));
}

function* boxesNamed(root: Root, query: Query) {
  const { name, kind } = query;
  const sets = [...boxFamilies(root, query)];
  for (const set of sets) yield innermost(set.filter((box) => isCalled(box, name, kind)));
  const sections = (titles) => unique(titles.map(sectionOf));
  // A table or a list takes its name from the heading above it, even when that heads the whole page.
  const takesTitle = (box) => kind === "calendar" || !accessibleNameOf(box);
  const under = (set, titled) =>
    outermost(set.filter((box) => titled.some((section) => isWithin(box, section)) && takesTitle(box)));
  const around = (set, titles) => innermost(set.filter((box) => titles.some((title) => isInside(title, box))));
  const titles = titlesSaying(root, name);
  if (kind !== "section") {
    for (const set of sets) yield /^(table|list)$/.test(kind) ? [] : around(set, titles);
    for (const set of kind === "dialog" ? [] : sets) yield under(set, sections(titles));
  }
  if (TITLED.includes(kind) && kind !== "dialog") yield sections(titles);
  if (KNOWN_BY_CONTENT.includes(kind))
    for (const set of sets) yield innermost(set.filter((box) => placeOfWords(name, wholeTextOf(box)) >= 0));
  if (kind === "section") yield sections(saying(root, name).filter(isStyledAsTitle));
  if (kind === "list") yield sections(titles);
  if (!query.loose) return;
  const fits = (one) =>
    hasMarkupName(one, query) && !isControl(one) && !one.matches("input, select, textarea") && one.checkVisibility();
  const named = everythingIn(root).filter((one) => (one.id || one.className || one.hasAttribute(TEST_ID)) && fits(one));
  // A class of the same name may mark the whole page that the box is on.
  const byId = named.filter((one) => isSlugOf(one.id, `${name} ${kind}`));
  const marked = outermost(byId.length ? byId : named);
  yield kind === "table"
    ? marked.flatMap((one) => (hasRole(one, KINDS.table[0]) || !tablesIn(one).length ? [one] : tablesIn(one)))
    : marked;
  const alike = everythingIn(root).filter((one) => isTitle(one) && sameNoun(folded(wordsOf(one)), folded(name)));
  for (const set of sets)
    yield [...set.filter((box) => placeOfWords(name, accessibleNameOf(box)) >= 0), ...under(set, sections(alike))];
  if (kind === "dialog" && WORDS.anyDialog.test(name)) yield* sets;
}

export function* findBoxes(root: Root, query: Query) {
  if (query.name) yield* boxesNamed(root, query);
  else for (const set of boxFamilies(root, query)) yield query.kind === "dialog" ? innermost(set) : set;
}

export function* findFrames(root: Root, query: Query) {
  const frames = withRole(root, ["iframe"]).filter(isSeen);
  const names = (frame) => ["title", "aria-label", "name", "id"].map((key) => frame.getAttribute(key) ?? "");
  const fits = (name) => folded(name) === folded(query.name) || isSlugOf(name, query.name);
  yield frames.filter((frame) => !query.name || names(frame).some(fits));
}

export const dialogAround = (element: Element) =>
  nearest(element, (at) => isDialog(at) || (at.matches(MARKUP.dialog) && !isPageWide(at)));

export function formNameOf(element: Element) {
  const form = element.form ?? nearest(element, "form, [role=form]");
  return form ? accessibleNameOf(form) : "";
}
