// All that Python is told about one element. The fields are those of `Reading`.

import { tiedLabelsOf } from "./accessible_name.js";
import { contentOf, messageOf, termLengths } from "./contents.js";
import { isPlainlyOther, submits } from "./controls.js";
import { askedAs, asNamesake } from "./find.js";
import { flawsOf } from "./flaws.js";
import { marksOf } from "./identifiers.js";
import { faintTextsIn } from "./legibility.js";
import { hasStateClass } from "./markup.js";
import { bestNameOf } from "./names.js";
import { needsAim } from "./pointer.js";
import { columnSaying } from "./records.js";
import { dialogAround, formNameOf } from "./regions.js";
import { isField } from "./roles.js";
import { hasWords, lineAround, plain, textOf, wordsOf } from "./text.js";
import { boxOf, isInside, isLarge, isPageWide, nearest, parentOf } from "./tree.js";
import { isBehind, isSeen } from "./visibility.js";
import { tickerOf, tickOf } from "./widgets/checkbox.js";
import { formatsOf } from "./widgets/editor.js";
import { fieldValueOf, widgetOf } from "./widgets/kinds.js";
import {
  chooserType,
  chosenIn,
  isExpanded,
  isPicked,
  optionName,
  optionsOf,
  shellOf,
  showsChoice,
} from "./widgets/select.js";

// A ref names one element for as long as its document lives.
const DOCUMENT = Math.random().toString(36).slice(2, 8);
const elements = [];
const refs = new WeakMap();

/** @param {Element} element */
export function refOf(element) {
  if (!refs.has(element)) refs.set(element, `${DOCUMENT}-${elements.push(new WeakRef(element)) - 1}`);
  return refs.get(element);
}

/** @param {string} ref */
export function elementAt(ref) {
  const [owner, number] = ref.split("-");
  const element = owner === DOCUMENT ? elements[number]?.deref() : null;
  return element?.isConnected ? element : null;
}

/** @param {Element} element */
const controlOf = (element) => (element.nodeName === "LABEL" ? (element.control ?? element) : element);

// A page may keep a state only in a class, of the control or of the item that holds nothing else.
/** @param {Element} element @param {"disabled" | "selected"} state */
function hasStateInClass(element, state) {
  const item = parentOf(element);
  const wraps = item && !isPageWide(item) && item.childElementCount === 1 && wordsOf(item) === wordsOf(element);
  return hasStateClass(element, state) || (wraps && hasStateClass(item, state));
}

/** @param {Element} element */
const isDisabled = (element) =>
  element.matches(":disabled, [disabled]:not([disabled=false])") ||
  nearest(element, "[aria-disabled=true]") !== null ||
  (element.ariaDisabled === null && hasStateInClass(element, "disabled"));

/** @param {Element} element */
export function statesOf(element) {
  const control = tickerOf(element);
  const details = element.nodeName === "SUMMARY" ? parentOf(element) : element;
  const opened = chooserType(element) === "popup" ? isExpanded(element) : null;
  const expanded = element.ariaExpanded ?? (details.nodeName === "DETAILS" ? details.open : opened);
  const focused = control.getRootNode().activeElement;
  const isCurrent = element.matches("[aria-current]:not([aria-current=false])");
  return [
    { true: "checked", false: "unchecked", mixed: "mixed" }[tickOf(element)],
    { true: "expanded", false: "collapsed" }[expanded],
    isDisabled(control) ? "disabled" : "enabled",
    (focused === control || (focused && widgetOf(control) && isInside(focused, control))) && "focused",
    (element.selected === true ||
      element.ariaSelected === "true" ||
      isCurrent ||
      (element.ariaSelected === null && !isField(element) && hasStateInClass(element, "selected")) ||
      (askedAs.get(element)?.kind === "option" && isPicked(element))) &&
      "selected",
  ].filter(Boolean);
}

/** @param {Element} element @param {Query} query */
function textFor(element, query) {
  if (termLengths.has(element)) return wordsOf(element).slice(termLengths.get(element));
  return ["message", "success", "alert", "status"].includes(query?.kind)
    ? messageOf(element)
    : contentOf(element, query);
}

/** @param {Element} element */
export function readingOf(element) {
  const query = askedAs.get(element);
  const control = controlOf(element);
  const chooser = chooserType(control);
  const isNative = chooser === "native";
  const { top, left } = boxOf(shellOf(element));
  return {
    ref: refOf(element),
    tag: element.localName,
    ...asNamesake(element),
    text: textFor(element, query),
    line: element.matches("body, html") ? "" : lineAround(element),
    value: fieldValueOf(control),
    widget: widgetOf(control),
    options: isNative ? chosenIn(control) : null,
    choices: isNative || chooser === "list" ? optionsOf(control).map(optionName) : [],
    chosen: chooser && showsChoice(control) ? chosenIn(control) : null,
    states: [
      ...statesOf(element),
      ...(query?.kind === "text" ? formatsOf(element, query.match === "regex" ? "" : query.name) : []),
    ],
    attributes: Object.fromEntries([...element.attributes].map(({ name, value }) => [name, value])),
    labels: tiedLabelsOf(element).map((label) => plain(textOf(label))),
    marks: hasWords(bestNameOf(element)) ? [] : marksOf(element).map(({ mark }) => mark),
    submits: submits(element),
    needs_aim: (query?.purpose ?? "act") === "act" && needsAim(element, ["unit", "around"].includes(query?.strategy)),
    veiled: element.nodeName === "INPUT" && !isSeen(element),
    form: formNameOf(element),
    in_dialog: dialogAround(element) !== null,
    behind: isBehind(element),
    key_column: query?.name && ["unit", "around"].includes(query.strategy) ? columnSaying(element, query.name) : "",
    plainly_other: Boolean(
      query?.name &&
        query.purpose === "none" &&
        ["control", "heading"].includes(query.strategy) &&
        isPlainlyOther(element, query),
    ),
    flaws: flawsOf(element),
    faint_texts: query?.purpose === "one" && !isLarge(element) ? faintTextsIn(element) : [],
    place: [top, left],
  };
}
