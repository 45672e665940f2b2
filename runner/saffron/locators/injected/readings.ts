// All that Python is told about one element. The fields are those of `Reading`.

import { tiedLabelsOf } from "./accessible_name";
import { contentOf, messageOf, termLengths } from "./contents";
import { isPlainlyOther, submits } from "./controls";
import { askedAs, asNamesake } from "./find";
import { flawsOf } from "./flaws";
import { marksOf } from "./identifiers";
import { faintTextsIn } from "./legibility";
import { classSays } from "./markup";
import { bestNameOf } from "./names";
import { needsAim } from "./pointer";
import { columnSaying } from "./records";
import { dialogAround, formNameOf } from "./regions";
import { isField } from "./roles";
import { hasWords, lineAround, plain, textOf, wordsOf } from "./text";
import { boxOf, isLarge } from "./cache";
import { isInside, isPageWide, nearest, parentOf } from "./tree";
import { isBehind, isSeen } from "./visibility";
import { tickerOf, tickOf } from "./widgets/checkbox";
import { formatsOf } from "./widgets/editor";
import { fieldValueOf, widgetOf } from "./widgets/kinds";
import {
  chooserType,
  chosenIn,
  isExpanded,
  isPicked,
  optionName,
  optionsOf,
  shellOf,
  showsChoice,
} from "./widgets/select";

// A ref names one element for as long as its document lives.
const DOCUMENT = Math.random().toString(36).slice(2, 8);
const elements = [];
const refs = new WeakMap();

export function refOf(element: Element) {
  if (!refs.has(element)) refs.set(element, `${DOCUMENT}-${elements.push(new WeakRef(element)) - 1}`);
  return refs.get(element);
}

export function elementAt(ref: string) {
  const [owner, number] = ref.split("-");
  const element = owner === DOCUMENT ? elements[number]?.deref() : null;
  return element?.isConnected ? element : null;
}

export const controlOf = (element: Element) => (element.nodeName === "LABEL" ? (element.control ?? element) : element);

// A page may keep a state only in a class, of the control or of the item that holds nothing else.
function hasStateInClass(element: Element, state: "disabled" | "selected") {
  const item = parentOf(element);
  const wraps = item && !isPageWide(item) && item.childElementCount === 1 && wordsOf(item) === wordsOf(element);
  return classSays(element, state) || (wraps && classSays(item, state));
}

const isDisabled = (element: Element) =>
  element.matches(":disabled, [disabled]:not([disabled=false])") ||
  nearest(element, "[aria-disabled=true]") !== null ||
  (element.ariaDisabled === null && hasStateInClass(element, "disabled"));

export function statesOf(element: Element) {
  const control = tickerOf(element);
  const details = element.nodeName === "SUMMARY" ? parentOf(element) : element;
  const opened = chooserType(element) === "popup" ? isExpanded(element) : null;
  const expanded = element.ariaExpanded ?? (details.nodeName === "DETAILS" ? details.open : opened);
  const focused = control.getRootNode().activeElement;
  const isCurrent = element.matches("[aria-current]:not([aria-current=false])");
  return [
    { true: "checked", false: "unchecked", mixed: "mixed" }[tickOf(element)],
    { true: "expanded", false: "collapsed" }[String(expanded)],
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

function textFor(element: Element, query: Query) {
  if (termLengths.has(element)) return wordsOf(element).slice(termLengths.get(element));
  return ["message", "success", "alert", "status"].includes(query?.kind)
    ? messageOf(element)
    : contentOf(element, query);
}

export function readingOf(element: Element) {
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
