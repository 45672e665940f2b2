// Selects, comboboxes, listboxes and groups of options: what is chosen, and where the options are.

import { accessibleNameOf, labelsOf } from "../accessible_name";
import { ROLES, WORDS } from "../config";
import { MARKUP } from "../markup";
import { allNamesOf, bestNameOf, faceOf, labelTextsOf, saysAsPiece } from "../names";
import { folded, hasOtherSign } from "../normalize";
import { saying } from "../own_text";
import { hasRole, isControl, isField, isHeading, roleOf, withRole } from "../roles";
import { hasWords, linesIn, plain, textWithout, wordsOf } from "../text";
import { boxOf, remembered, styleOf } from "../cache";
import { innermost, outermost, select, unique } from "../search_area";
import { ancestorsOf, boxesAround, descendantsOf, isInside, isPageWide, nearest, referredTo } from "../tree";
import { isFloating, isSeen } from "../visibility";
import { tickablesIn, tickOf } from "./checkbox";

const OPTIONS = ["option", "treeitem", ...ROLES.menuItems, ...ROLES.tickables];
const POPUPS = `[role=listbox]:not(${MARKUP.tray}), [role=menu], [role=tree], ${MARKUP.popup}`;
const ANNOUNCERS = "[aria-live], [role=log], [role=status], [role=alert]";
const TALLEST_SHELL = 160;

// The box that a person takes for the field. A library draws the chosen value there, beside an input that stays empty.
export const shellOf = remembered((field) => {
  if (field.nodeName !== "INPUT") return field;
  const labels = [...labelsOf(field), ...referredTo(field, "aria-labelledby")].filter(
    (label) => !isInside(field, label),
  );
  const isForeign = (one) =>
    labels.includes(one) || isHeading(one) || (one !== field && isField(one) && !nearest(one, POPUPS) && isSeen(one));
  let shell = field;
  for (const around of boxesAround(field, 5)) {
    if (around.matches("form, fieldset, label, tr, dialog") || boxOf(around).height > TALLEST_SHELL) break;
    if (descendantsOf(around).some(isForeign)) break;
    shell = around;
    if (around.matches(`td, ${MARKUP.dropdown}`)) break;
  }
  return shell;
});

// "native", "list" when its options are in it, "popup" when they show once it is opened, or null.
export function chooserType(element: Element) {
  if (element.nodeName === "SELECT") return "native";
  const role = roleOf(element);
  const opens = element.matches(`${MARKUP.opener}:not([aria-haspopup=dialog]), ${MARKUP.dropdown}`);
  if (role === "combobox" || opens) return element.matches("[aria-haspopup=dialog]") ? null : "popup";
  const ticks = hasRole(element, ["group", "generic"]) ? tickablesIn(element) : [];
  const hasOneLeft = role === "group" && ticks.length === 1 && roleOf(ticks[0]) === "radio";
  const isGroup = (ticks.length > 1 || hasOneLeft) && !withRole(element, ROLES.textInputs).length;
  return role === "listbox" || role === "radiogroup" || isGroup ? "list" : null;
}

export function isExpanded(field: Element) {
  const sayer = [field, ...ancestorsOf(field).slice(0, 2)].find((one) => one.hasAttribute("aria-expanded"));
  return sayer ? sayer.ariaExpanded === "true" : null;
}

const distance = (one: Element, other: Element) =>
  Math.hypot(boxOf(one).left - boxOf(other).left, boxOf(one).top - boxOf(other).bottom);

// The field that was last clicked to open it, with the lists that were open before. A click elsewhere ends that.
let opening: { field: Element; shell: Element; before: Element[] } | null = null;
function endOpening(event: Event) {
  if (opening && !event.composedPath().includes(opening.shell)) opening = null;
}
addEventListener("pointerdown", endOpening, true);

const openLists = (field: Element) =>
  outermost(select(document, POPUPS).filter((one) => !isInside(field, one) && wordsOf(one)));

// The open list of a field. One that is there only for screen readers stands beside the one that is drawn.
export function popupOf(field: Element) {
  const shell = shellOf(field);
  const owners = [field, shell, ...descendantsOf(shell).slice(0, 20)];
  const owned = owners.flatMap((one) => [...referredTo(one, "aria-controls"), ...referredTo(one, "aria-owns")]);
  for (const list of owned) {
    const around = [list, ...ancestorsOf(list).slice(0, 2)].filter((at) => !isInside(field, at));
    const drawn = around.find(
      (at) => wordsOf(at) && (at === list || descendantsOf(list).some((one) => hasRole(one, OPTIONS))),
    );
    if (drawn && (drawn === list || isFloating(drawn) || list.checkVisibility())) return drawn;
  }
  if (owned.length && opening?.field !== field) return null;
  const open = openLists(field);
  // Whatever the field says of itself, a list that its click has opened is its list.
  const opened = opening?.field === field && open.find((list) => !opening.before.includes(list));
  if (opened || owned.length) return opened || null;
  const own = open.find((one) => isInside(one, shell));
  if (own || isExpanded(field) === false) return own ?? null;
  // A list that is always open, under a name of its own, is another field.
  const isOwnName = (list) => ["", accessibleNameOf(field)].includes(accessibleNameOf(list));
  const others = open.filter(
    (one) => isFloating(one) || (roleOf(one) === "listbox" && (isExpanded(field) || isOwnName(one))),
  );
  return others.sort((a, b) => distance(a, field) - distance(b, field))[0] ?? null;
}

// The mark may be on the item around an option. One on the row that holds the whole field is the row's own.
export function isPicked(option: Element) {
  if (option.nodeName === "OPTION") return option.selected;
  if (tickOf(option) !== null) return tickOf(option) === "true";
  const marked = nearest(option, `[aria-selected], ${POPUPS}`);
  const picked = nearest(option, `${MARKUP.picked}, ${POPUPS}`);
  return marked?.ariaSelected ? marked.ariaSelected === "true" : Boolean(picked && !picked.matches(POPUPS));
}

const listOf = (field: Element) => (chooserType(field) === "list" ? field : popupOf(field));

export function optionsOf(field: Element) {
  if (field.nodeName === "SELECT") return [...field.options];
  const list = listOf(field);
  const shown = (one) => one.ariaHidden !== "true" && (isSeen(one) || labelsOf(one).some(isSeen));
  return list ? innermost(withRole(list, OPTIONS).filter(shown)) : [];
}

export const optionName = (option: Element) =>
  option.nodeName === "OPTION" ? plain(option.label) : bestNameOf(option);

// The options that have this name, from the best fit to the worst.
export function* optionsCalled(field: Element, said: string) {
  const [name, all] = [folded(said), optionsOf(field)];
  const options = all.filter((option) => !hasOtherSign(said, optionName(option)));
  yield options.filter((option) => optionName(option) === plain(said));
  yield options.filter((option) => [optionName(option), ...allNamesOf(option)].map(folded).includes(name));
  if (field.nodeName === "SELECT") return;
  // An option may have a line of help under its name.
  yield options.filter((option) => saysAsPiece(option, name) && folded(faceOf(option)).startsWith(name));
  if (all.length) return;
  const list = listOf(field);
  const outside = (one) => !isInside(one, shellOf(field)) || nearest(one, isFloating) !== null;
  if (list) yield saying(list, said);
  else if (isExpanded(field) !== false || opening?.field === field)
    yield saying(document, said).filter((one) => isFloating(one) && outside(one));
}

function drawnChoices(field: Element) {
  const shell = shellOf(field);
  const notes = [...referredTo(field, "aria-describedby"), ...labelsOf(field)];
  const isAside = (part) =>
    part.matches(`${POPUPS}, ${MARKUP.placeholder}, ${ANNOUNCERS}, legend, [aria-hidden=true]`) ||
    (notes.includes(part) && !isInside(field, part)) ||
    (part.matches("button, a[href]") && !nearest(part, (at) => at === field));
  if (shell.matches(MARKUP.placeholder) && shell === field) return [];
  const names = labelTextsOf(field).map(folded);
  const chips = descendantsOf(shell).filter(
    (one) => /^inline-/.test(getComputedStyle(one).display) && !nearest(one, isAside),
  );
  const pieces = outermost(chips).filter((chip) => hasWords(wordsOf(chip)));
  const lines =
    pieces.length > 1 ? pieces.map((chip) => plain(textWithout(chip, isAside))) : linesIn(textWithout(shell, isAside));
  return lines.filter((line) => hasWords(line) && !names.includes(folded(line)) && !WORDS.prompt.test(line));
}

// The labels of what is chosen. What is being typed to filter the list is no choice.
export function chosenIn(field: Element) {
  const type = chooserType(field);
  if (type === "native" || type === "list") return optionsOf(field).filter(isPicked).map(optionName);
  const drawn = drawnChoices(field);
  if (field.nodeName !== "INPUT" || drawn.length) return drawn;
  const isFiltering =
    isExpanded(field) &&
    !field.readOnly &&
    !optionsOf(field).some((one) => isPicked(one) && optionName(one) === field.value);
  return field.value && !isFiltering ? [plain(field.value)] : [];
}

// A menu's button keeps its own name, and so never shows what was picked from it.
export const showsChoice = (field: Element) =>
  chooserType(field) !== "popup" ||
  field.querySelector(MARKUP.tray) !== null ||
  (roleOf(field) === "combobox" &&
    (field.nodeName === "INPUT" || folded(accessibleNameOf(field) || faceOf(field)) !== folded(faceOf(field))));

// The place to click to open it: the field, or what is drawn over it.
export function openerOf(field: Element) {
  const shell = shellOf(field);
  if (opening?.field !== field) opening = { field, shell, before: openLists(field) };
  shell.scrollIntoView({ block: "nearest", behavior: "instant" });
  const box = field.getBoundingClientRect();
  const hit = field.getRootNode().elementFromPoint(box.left + box.width / 2, box.top + box.height / 2);
  if (hit && isInside(hit, field) && box.width > 1) return field;
  const holds = (at) =>
    isInside(at, shell) &&
    isSeen(at) &&
    boxOf(at).width > 10 &&
    boxOf(at).height > 4 &&
    (!hit || !isInside(hit, shell) || isInside(hit, at));
  return ancestorsOf(field).find(holds) ?? field;
}

// The field that a person types into to filter the list: the combobox itself, or one in its box or its list.
export function filterOf(field: Element) {
  const popup = popupOf(field);
  const boxes = [shellOf(field), popup?.parentElement ?? popup].filter(Boolean);
  const around = [field, ...boxes.flatMap(descendantsOf)];
  const isTypable = (one) => one.matches("input:read-write") && one.checkVisibility() && one.inputMode !== "none";
  const focused = field.getRootNode().activeElement;
  return unique(around).find((one) => isTypable(one) && (one === focused || isInside(one, shellOf(field)))) ?? null;
}

// The button that takes one choice out, or without a name, all of them. It may show only under the pointer.
export function removerOf(field: Element, said: string) {
  const shell = shellOf(field);
  const isRemover = (one) => isControl(one) || one.matches(MARKUP.remover);
  const clears = (one) => one.matches(MARKUP.clearer) || (isControl(one) && WORDS.clear.test(accessibleNameOf(one)));
  if (!said) return descendantsOf(shell).find(clears) ?? null;
  const [text] = saying(shell, said).filter((one) => !nearest(one, POPUPS));
  const isChip = (at) =>
    at !== shell && isInside(at, shell) && !isInside(field, at) && folded(wordsOf(at)) === folded(said);
  const chip = text && [text, ...ancestorsOf(text)].findLast(isChip);
  return (chip && descendantsOf(chip).findLast((one) => isRemover(one) && !isInside(text, one) && isSeen(one))) ?? null;
}

// The field that an option belongs to.
export function ownerOf(option: Element) {
  const list = boxesAround(option).find((box) => ["native", "list"].includes(chooserType(box)));
  const opener = withRole(document, ["combobox"]).find(
    (one) => !isControl(one) && popupOf(one) && isInside(option, popupOf(one)),
  );
  return opener ?? (list && roleOf(list) !== "generic" ? list : null);
}

// Whether an element is offered by a field, and is not just a link or a text with the same words.
export function isSuggested(element: Element) {
  if (nearest(element, (at) => hasRole(at, OPTIONS))) return true;
  const field = document.activeElement && isField(document.activeElement) ? document.activeElement : null;
  const list = field && popupOf(field);
  if (list) return isInside(element, list);
  if (field && isExpanded(field) === false) return false;
  const isList = (at) => !isPageWide(at) && (at.matches(MARKUP.suggestions) || styleOf(at).position === "absolute");
  if ([element, ...ancestorsOf(element).slice(0, 4)].some(isList)) return true;
  // A bare list straight after the field, whose entries are no links or buttons.
  const next = field && (field.closest("label") ?? field).nextElementSibling;
  return Boolean(next) && isInside(element, next) && !nearest(element, isControl);
}
