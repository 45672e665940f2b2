// All that a developer has left on each element of a page, for locators/ranking.py to weigh against a step's words.

import { accessibleNameOf, isGlyph } from "./accessible_name";
import { captionsOf } from "./captions";
import { TEST_ID } from "./config";
import { clickEffectOf, isVisible, startsClickable, submits } from "./controls";
import { identifiersOf } from "./identifiers";
import { MARKUP } from "./markup";
import { allNamesOf, labelTextsOf } from "./names";
import { folded } from "./normalize";
import { refOf, statesOf } from "./readings";
import { unitAround } from "./records";
import { dialogAround, isTitle, sectionOf } from "./regions";
import { hasRole, isControl, isField, isInMargin, isPopup, roleOf } from "./roles";
import { hasOwnText, hasWords, wordsOf } from "./text";
import { boxOf, styleOf } from "./cache";
import { partsOf, startOf } from "./search_area";
import { childrenOf, isInside, nearest, parentOf } from "./tree";
import { isBehind, isLaidOut, isOnTop, isThere } from "./visibility";
import { fieldValueOf, widgetOf } from "./widgets/kinds";
import { chooserType, optionName, optionsOf } from "./widgets/select";
import { columnNameOf } from "./widgets/table";

const MOST_ELEMENTS = 8000;
const LONGEST_TEXT = 2000;
const LONGEST_NAME = 120;
const NAMING = /^(id|class|name|type|title|alt|href|xlink:href|src|for|action|aria-label|data-.*)$/;
const TIPS = ["title", "alt", "aria-label", "data-tooltip", "data-original-title", "data-title"];
const UNSEEN = "script, style, template, noscript, option, br, path, defs";

function namesOf(element: Element) {
  const tips = TIPS.map((name) => element.getAttribute(name));
  if (isField(element) && !labelTextsOf(element).length)
    return [...allNamesOf(element), ...tips, ...captionsOf(element), columnNameOf(element)];
  if (isField(element) || isControl(element)) return [...allNamesOf(element), ...tips];
  if (hasRole(element, ["cell", "gridcell"])) return [...tips, columnNameOf(element)];
  if (element.localName === "svg") return [...tips, element.querySelector("title")?.textContent];
  if (element.hasAttribute("aria-labelledby")) return [accessibleNameOf(element), ...tips];
  return isGlyph(element) ? [...tips, element.textContent.replaceAll("_", " ")] : tips;
}

function attributesOf(element: Element) {
  const naming = [...element.attributes].filter(({ name }) => NAMING.test(name) || name === TEST_ID);
  return Object.fromEntries(naming.map(({ name, value }) => [name, value.slice(0, 300)]));
}

// An open menu, a list of suggestions or a dialog, which a person would look at first.
function isInFront(element: Element) {
  const popup = nearest(element, isPopup);
  const floats = popup && [popup, parentOf(popup)].some((at) => at && /absolute|fixed/.test(styleOf(at).position));
  return Boolean(dialogAround(element) || (floats && isOnTop(element)));
}

function flagsOf(element: Element, focus: Element) {
  const isUsed = isControl(element) || isField(element);
  const form = nearest(focus, "form, [role=form], [role=search]");
  const flags = {
    pointer: !isUsed && startsClickable(element),
    text: hasOwnText(element) && !isGlyph(element),
    behind: isBehind(element.closest("svg, i") ? (parentOf(element.closest("svg, i")) ?? element) : element),
    front: isInFront(element),
    margin: isInMargin(element, document) || nearest(element, "aside, [role=complementary]") !== null,
    focus: focus !== document.body && isInside(focus, element),
    form: form !== null && isInside(element, form),
    submits: isControl(element) && submits(element),
    captioned: isField(element) && !allNamesOf(element).length,
    framed: window !== window.top,
    opener: element.matches(`${MARKUP.opener}, [aria-expanded], summary`),
  };
  const states = isUsed || element.ariaSelected ? statesOf(element) : [];
  return [...Object.keys(flags).filter((flag) => flags[flag]), ...states];
}

function describe(element: Element, focus: Element) {
  const text = element.getElementsByTagName("*").length < 300 ? wordsOf(element) : "";
  const errand = isControl(element) ? clickEffectOf(element) : null;
  const { left, top, width, height } = boxOf(element);
  return {
    role: roleOf(element),
    widget: isField(element) || isControl(element) ? widgetOf(element) : null,
    text: text.slice(0, LONGEST_TEXT),
    value: isField(element) && element.type !== "password" ? (fieldValueOf(element) ?? "").slice(0, LONGEST_TEXT) : "",
    names: namesOf(element).filter((name) => name?.trim() && name.length <= LONGEST_NAME),
    options: isField(element) && chooserType(element) ? optionsOf(element).map(optionName) : [],
    attributes: attributesOf(element),
    flags: flagsOf(element, focus),
    errand: typeof errand === "string" ? errand : "",
    box: [left / innerWidth, top / innerHeight, width / innerWidth, height / innerHeight],
  };
}

// Many pages write a title as a styled <div> that leads its box.
const looksLikeTitle = (element: Element) =>
  hasOwnText(element) &&
  !nearest(element, "a, button, td, li") &&
  (element.matches(MARKUP.title) || parentOf(element).matches(MARKUP.title));

// In the order of the page. `values` are the step's: an element that says one is given the record that it is in.
export function evidenceIn(root: Root, values: string[]) {
  const focus = document.activeElement ?? document.body;
  const wanted = values.map(folded).filter(Boolean);
  const found = new Map();
  const visit = (element, parent) => {
    if (element.matches(UNSEEN) || found.size > MOST_ELEMENTS) return;
    const isShown = element.type === "file" || isVisible(element, isThere) || element.localName === "use";
    const shown = isShown ? describe(element, focus) : { flags: ["hidden"], attributes: attributesOf(element) };
    const marks = [...identifiersOf(element)];
    found.set(element, { ref: refOf(element), parent, tag: element.localName, marks, ...shown });
    const index = found.size - 1;
    if (isLaidOut(element)) for (const child of childrenOf(element)) visit(child, index);
  };
  visit(startOf(root), null);
  for (const [element, evidence] of found) {
    if (!evidence.text || !hasWords(evidence.text)) continue;
    if (evidence.flags.includes("text") && wanted.some((value) => folded(evidence.text).includes(value))) {
      const record = unitAround(element);
      evidence.record = record ? partsOf(record).map(refOf) : [];
    }
    if (evidence.text.length <= LONGEST_NAME && parentOf(element) && (isTitle(element) || looksLikeTitle(element)))
      evidence.section = partsOf(sectionOf(element)).map(refOf);
  }
  return [...found.values()];
}
