// What a page offers: its controls, each with the target that a step would use, and its texts.

import { isVisible, startsClickable } from "./controls";
import { controlAround } from "./find";
import { TargetGenerator } from "./generator";
import { MARKUP } from "./markup";
import { allNamesOf } from "./names";
import { controlOf, refOf, statesOf } from "./readings";
import { unitAround } from "./records";
import { hasRole, isControl, isField, isHeading, roleOf } from "./roles";
import { hasWords, linesIn, textOf, wordsOf } from "./text";
import { everythingIn, innermost, select, startOf, unique } from "./search_area";
import { descendantsOf, nearest } from "./tree";
import { isBehind, isLaidOut, isSeen, isThere } from "./visibility";
import { dayOf, turnsCalendar } from "./widgets/calendar";
import { datePartsOf, fieldValueOf, isDatePart, widgetOf } from "./widgets/kinds";
import { chooserType, chosenIn, optionName, optionsOf, ownerOf, showsChoice } from "./widgets/select";

const MOST_CONTROLS = 400;
const MOST_LINES = 400;
const MOST_SOUGHT = 40;

function entryOf(element: Element, generator: TargetGenerator) {
  const chooser = chooserType(element);
  const target = generator.spoken(element);
  return {
    ref: refOf(element),
    target,
    needs_noun: !target || generator.needsNoun(element, target),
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

const isClickableText = (element: Element) =>
  startsClickable(element) &&
  !controlAround(element) &&
  hasWords(wordsOf(element)) &&
  wordsOf(element).length <= 60 &&
  !descendantsOf(element).some(isControl);

export function inventoryOf(root: Root, words?: string[]) {
  const generator = new TargetGenerator();
  const isUsable = (one) =>
    isControl(one) || isField(one) || datePartsOf(one)
      ? one.nodeName !== "OPTION" && !isDatePart(one) && (one.type === "file" || isVisible(one, isThere))
      : one.childElementCount < 4 && isLaidOut(one) && isClickableText(one);
  const usable = everythingIn(root).filter((one) => isUsable(one) && !isBehind(one));
  const hasParts = (one) => chooserType(one) || datePartsOf(one);
  const controls = [...innermost(usable.filter((one) => !hasParts(one))), ...usable.filter(hasParts)];
  const isInView = (one) => isSeen(one) && !isBehind(one);
  const texts = (elements) => unique(elements.filter(isInView).map(wordsOf).filter(hasWords));
  const isControlItself = new Set(controls);
  const inOrder = usable.filter((one) => isControlItself.has(one));
  const lines = unique(linesIn(textOf(startOf(root)))).filter(hasWords);
  const saysOf = (one) => [...allNamesOf(one), wordsOf(unitAround(one) ?? one)].join(" ");
  const listed = words ? bestFor(words, inOrder, saysOf) : inOrder.slice(0, MOST_CONTROLS);
  const listedLines = words ? bestFor(words, lines, String) : lines.slice(0, MOST_LINES);
  const messages = innermost(select(root, MARKUP.anyMessage));
  return {
    controls: listed.map((one) => entryOf(one, generator)),
    unlisted: inOrder.length - listed.length + lines.length - listedLines.length,
    texts: [...texts(messages), ...texts(everythingIn(root).filter(isHeading)), ...listedLines],
  };
}

// The few items whose text has most of the words, whole or else as a start.
function bestFor(words: string[], items, textFor) {
  const scored = items.map((item) => {
    const text = textFor(item).toLowerCase();
    const own = text.match(/[\p{L}\p{N}_]+/gu) ?? [];
    const points = (word) => (own.includes(word) ? 2 : Number(own.some((one) => one.startsWith(word))));
    return { item, score: words.reduce((sum, word) => sum + points(word), 0) };
  });
  const best = scored.filter(({ score }) => score).sort((one, other) => other.score - one.score);
  return best.slice(0, MOST_SOUGHT).map(({ item }) => item);
}

// The entry of the control at an element, with what else an author may want to know of that very element.
export function pointedAt(element: Element) {
  const generator = new TargetGenerator();
  const around = controlAround(element) ?? nearest(element, isClickableText) ?? element;
  const control = controlOf(around);
  const owner = hasRole(control, ["option", "radio"]) || !controlAround(element) ? ownerOf(control) : null;
  return {
    control: entryOf(control, generator),
    text: control.nodeName === "OPTION" || owner ? optionName(control) : wordsOf(control),
    owner: owner && entryOf(owner, generator),
    holder: hasWords(wordsOf(element)) ? generator.holder(element) : null,
    day: dayOf(control),
    turns_calendar: turnsCalendar(control),
  };
}
