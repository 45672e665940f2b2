// The reverse of a search: from an element to the plainest meaning that finds it and nothing else.

import { accessibleNameOf } from "./accessible_name.js";
import { KINDS, ROLES } from "./config.js";
import { errandOf, invitesClick, isVisible } from "./controls.js";
import { controlAround, find } from "./find.js";
import { MARKUP } from "./markup.js";
import { allNamesOf, bestNameOf } from "./names.js";
import { trimmed } from "./normalize.js";
import { refOf, statesOf } from "./readings.js";
import { keyOf, unitAround } from "./records.js";
import { dialogAround, formNameOf, isTitle, sectionOf } from "./regions.js";
import { hasRole, isControl, isField, isHeading, roleOf } from "./roles.js";
import { hasWords, linesIn, textOf, wordsOf } from "./text.js";
import {
  ancestorsOf,
  childrenOf,
  descendantsOf,
  everythingIn,
  innermost,
  isInside,
  isPageWide,
  nearest,
  parentOf,
  partsOf,
  select,
  startOf,
  unique,
} from "./tree.js";
import { isBehind, isLaidOut, isSeen, isThere } from "./visibility.js";
import { dayOf, turnsCalendar } from "./widgets/calendar.js";
import { datePartsOf, fieldValueOf, isDatePart, widgetOf } from "./widgets/kinds.js";
import { chooserType, chosenIn, optionName, optionsOf, ownerOf, showsChoice } from "./widgets/select.js";
import { columnNameOf } from "./widgets/table.js";

const MOST_CONTROLS = 400;
const MOST_LINES = 400;
const MOST_SOUGHT = 40;
const LONGEST_NAME = 120;
const NARROWEST_FIRST = [
  "button",
  "link",
  "tab",
  "checkbox",
  "radio",
  "switch",
  "menuItem",
  "option",
  "dropdown",
  "field",
  "heading",
  "image",
];
const LANDMARKS = ["navigation", "sidebar", "header", "footer", "main", "toolbar", "menu", "table"];

/** @param {Element} element */
function kindOf(element) {
  if (element.matches("input[type=file]")) return "upload";
  return (
    NARROWEST_FIRST.find((kind) => hasRole(element, KINDS[kind][0])) ??
    (roleOf(element) === "group" ? "field" : "control")
  );
}

// The scopes that a person might name for it, nearest first.
/** @param {Element} element */
function* scopesOf(element) {
  const unit = nearest(element, (at) => roleOf(at) === "row") ?? unitAround(element);
  const key = unit && keyOf(unit);
  if (!key || key.length > 60 || key === wordsOf(element)) return yield* areasOf(element);
  const kind = roleOf(unit) === "row" ? "row" : descendantsOf(unit).some(isHeading) ? "card" : "item";
  // A bar of links is no record, and its first link names the others only when nothing else does.
  const isNeighbour = (one) => isControl(one) && roleOf(one) === roleOf(element) && wordsOf(one) === key;
  const isBar =
    kind === "item" && !hasRole(unit, ["listitem", "article"]) && childrenOf(parentOf(element)).some(isNeighbour);
  if (isBar) yield* areasOf(element);
  yield { kind, name: trimmed(key) };
  if (!isBar) yield* areasOf(element);
}

/** @param {Element} element */
function* areasOf(element) {
  const dialog = dialogAround(element);
  if (dialog) yield { kind: "dialog" };
  if (formNameOf(element)) yield { kind: "form", name: formNameOf(element) };
  for (const around of ancestorsOf(element)
    .filter((at) => at !== document.body)
    .slice(0, 25)) {
    const kind = LANDMARKS.find((one) => hasRole(around, KINDS[one][0]));
    if (kind) yield { kind };
    if (kind && accessibleNameOf(around)) yield { kind, name: accessibleNameOf(around) };
    if (isPageWide(around)) break;
    const title = descendantsOf(around).find((one) => isTitle(one) && wordsOf(one));
    const holds = title && partsOf(sectionOf(title)).some((part) => isInside(element, part));
    if (hasRole(around, ["group", "region", "radiogroup"]) && accessibleNameOf(around))
      yield { kind: "section", name: trimmed(accessibleNameOf(around)) };
    else if (holds && !isInside(element, title)) yield { kind: "section", name: trimmed(wordsOf(title)) };
  }
}

class Namer {
  #known = new Map();

  #found(scope, query) {
    const key = JSON.stringify([scope, query]);
    if (!this.#known.has(key)) {
      const roots = scope ? this.#found(null, { ...scope, purpose: "scope" }) : [document];
      this.#known.set(
        key,
        roots.flatMap((root) => find(root, { scopeName: scope?.name, ...query })),
      );
    }
    return this.#known.get(key);
  }

  #findsOnly(element, scope, query) {
    const found = this.#found(scope, { purpose: "act", ...query });
    return found.length === 1 && (found[0] === element || errandOf(found[0]) === errandOf(element));
  }

  // `bare` says that the name needs no noun after it.
  meaningOf(element) {
    const kind = kindOf(element);
    const names = unique([bestNameOf(element), ...allNamesOf(element)].map(trimmed)).filter(
      (name) => name && name.length <= LONGEST_NAME,
    );
    const general = kind === "upload" ? kind : isField(element) ? "field" : "control";
    const attempt = (scope) => {
      for (const name of names.length ? names.slice(0, 2) : [undefined]) {
        if (!this.#findsOnly(element, scope, { kind, name })) continue;
        return { kind, name, scope, bare: Boolean(name) && this.#findsOnly(element, scope, { kind: general, name }) };
      }
      return null;
    };
    let meaning = attempt(null);
    if (!meaning) for (const scope of scopesOf(element)) if ((meaning = attempt(scope))) break;
    const nth = meaning ? -1 : this.#found(null, { kind, name: names[0], purpose: "all" }).indexOf(element);
    return meaning ?? (nth >= 0 && kind !== "control" ? { kind, name: names[0], nth, bare: false } : null);
  }

  // For an element whose text is to be read, a meaning that does not lean on that text.
  holderOf(element) {
    const row = nearest(element, (at) => roleOf(at) === "row");
    const cell = nearest(element, (at) => hasRole(at, ROLES.cells));
    const isAll = (at) => at && wordsOf(at) === wordsOf(element);
    const [scope] = scopesOf(element);
    const finds = (within, query) =>
      this.#found(within, { ...query, purpose: "one" })
        .map(isAll)
        .join() === "true";
    if (row && isAll(cell) && columnNameOf(cell) && finds(scope, { kind: "cell", name: columnNameOf(cell) })) {
      return { kind: "cell", name: columnNameOf(cell), scope };
    }
    const around = nearest(element, (at) => !isAll(at));
    const lines = around ? linesIn(textOf(around)) : [];
    const before = lines[lines.indexOf(wordsOf(element)) - 1] ?? wordsOf(around ?? element).split(wordsOf(element))[0];
    const name = trimmed(before ?? "");
    const within =
      /\p{L}/u.test(name) && name.length <= 60
        ? [null, scope].find((one) => one !== undefined && finds(one, { kind: "value", name }))
        : undefined;
    return within === undefined ? null : { kind: "value", name, scope: within };
  }

  entryOf(element) {
    const chooser = chooserType(element);
    return {
      ref: refOf(element),
      meaning: this.meaningOf(element),
      role: roleOf(element),
      widget: widgetOf(element),
      input_type: element.nodeName === "INPUT" ? element.type : null,
      value: element.type === "password" ? null : fieldValueOf(element),
      states: statesOf(element),
      options: chooser ? optionsOf(element).map(optionName) : [],
      chosen: chooser && showsChoice(element) ? chosenIn(element) : [],
      is_seen: isVisible(element),
    };
  }
}

/** @param {Element} element */
const isClickableText = (element) =>
  invitesClick(element) &&
  !invitesClick(parentOf(element)) &&
  !controlAround(element) &&
  hasWords(wordsOf(element)) &&
  wordsOf(element).length <= 60 &&
  !descendantsOf(element).some(isControl);

/** @param {Root} root @param {string[]} [words] */
export function inventoryOf(root, words) {
  const namer = new Namer();
  const isUsable = (one) =>
    isControl(one) || isField(one) || datePartsOf(one)
      ? one.nodeName !== "OPTION" && !isDatePart(one) && (one.type === "file" || isVisible(one, isThere))
      : one.childElementCount < 4 && isLaidOut(one) && isClickableText(one);
  const usable = everythingIn(root).filter((one) => isUsable(one) && !isBehind(one));
  const hasParts = (one) => chooserType(one) || datePartsOf(one);
  const controls = [...innermost(usable.filter((one) => !hasParts(one))), ...usable.filter(hasParts)];
  const texts = (elements) =>
    unique(
      elements
        .filter((one) => isSeen(one) && !isBehind(one))
        .map(wordsOf)
        .filter(hasWords),
    );
  const isControlItself = new Set(controls);
  const inOrder = usable.filter((one) => isControlItself.has(one));
  const lines = unique(linesIn(textOf(startOf(root)))).filter(hasWords);
  const saysOf = (one) => [...allNamesOf(one), wordsOf(unitAround(one) ?? one)].join(" ");
  const listed = words ? bestFor(words, inOrder, saysOf) : inOrder.slice(0, MOST_CONTROLS);
  const listedLines = words ? bestFor(words, lines, String) : lines.slice(0, MOST_LINES);
  return {
    controls: listed.map((one) => namer.entryOf(one)),
    unlisted: inOrder.length - listed.length + lines.length - listedLines.length,
    headings: texts(everythingIn(root).filter(isHeading)),
    messages: texts(innermost(select(root, `[role=alert], [role=status], ${MARKUP.alert}`))),
    lines: listedLines,
  };
}

/** The few items whose text has most of the words, whole or else as a start. @param {string[]} words */
function bestFor(words, items, textFor) {
  const scored = items.map((item) => {
    const own =
      textFor(item)
        .toLowerCase()
        .match(/[\p{L}\p{N}_]+/gu) ?? [];
    const points = (word) => (own.includes(word) ? 2 : Number(own.some((one) => one.startsWith(word))));
    return { item, score: words.reduce((sum, word) => sum + points(word), 0) };
  });
  const best = scored.filter(({ score }) => score).sort((one, other) => other.score - one.score);
  return best.slice(0, MOST_SOUGHT).map(({ item }) => item);
}

// The entry of the control at an element, with what else an author may want to know of that very element.
/** @param {Element} element */
export function entryAt(element) {
  const namer = new Namer();
  const around = controlAround(element) ?? nearest(element, isClickableText) ?? element;
  const control = around.nodeName === "LABEL" ? (around.control ?? around) : around;
  const owner = hasRole(control, ["option", "radio"]) || !controlAround(element) ? ownerOf(control) : null;
  return {
    ...namer.entryOf(control),
    is_own: control === element,
    text: control.nodeName === "OPTION" || owner ? optionName(control) : wordsOf(control),
    owner: owner && namer.entryOf(owner),
    holder: hasWords(wordsOf(element)) ? namer.holderOf(element) : null,
    day: dayOf(control),
    turns_calendar: turnsCalendar(control),
  };
}
