// The text that a person sees. A line break parts two blocks.

import { isLarge, remembered, styleOf } from "./cache";
import { partsOf, startOf } from "./search_area";
import { isElement, isInside, isText, nearest, nodesIn, parentOf } from "./tree";
import { isDrawn, isLegible, isSeen, isSeeThrough, isTakenOut } from "./visibility";

const EDGE = "\u2063"; // marks where an element starts or ends; see locators/text_match.py
const NO_TEXT = new Set(["SCRIPT", "STYLE", "NOSCRIPT", "TEMPLATE", "TEXTAREA", "IFRAME", "HEAD", "title", "desc"]);
const UNSEEN_MARKS = /[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2063\u2066-\u2069\ufeff]/g;
const TRANSFORMS = {
  uppercase: (text) => text.toUpperCase(),
  lowercase: (text) => text.toLowerCase(),
  capitalize: (text) => text.replace(/(?<=^|\s)\p{L}/gu, (letter) => letter.toUpperCase()),
};

export const plain = (text: string) => text.replace(UNSEEN_MARKS, "").replace(/\s+/g, " ").trim();
export const linesIn = (text: string) => text.split("\n").map(plain).filter(Boolean);
export const hasWords = (text: string) => /[\p{L}\p{N}]/u.test(text);
export const ownTextsOf = (element: Element) => [...nodesIn(element)].filter(isText).map((node) => node.data);
export const hasOwnText = (element: Element) => ownTextsOf(element).some((text) => text.trim());
export const isInline = (element: Element) => /^(inline|contents)$/.test(styleOf(element).display);

const compact = (text: string) =>
  text.replace(/[\s\u2063]{2,}/g, (run) => (run.includes("\n") ? "\n" : /\s/.test(run) ? " " : EDGE));

function textOfField(field: Element) {
  if (/^(button|submit|reset)$/.test(field.type)) return isSeen(field) ? field.value : "";
  if (field.nodeName === "INPUT" || !isSeen(field)) return "";
  const listed = field.multiple || field.size > 1 ? field.options : field.selectedOptions;
  return [...listed].map((option) => option.label).join("\n");
}

interface Gathering {
  /** Sees each element after its children. */
  visit?: (element: Element, text: string) => void;
  /** May change a text by its style. */
  spell?: (text: string, style: CSSStyleDeclaration) => string;
  /** Leaves elements out, and `gap` stands in their place. */
  skip?: ElementTest;
  gap?: string;
}

function gather(element: Element, how: Gathering) {
  if (NO_TEXT.has(element.nodeName)) return "";
  if (element.nodeName === "BR") return "\n";
  const style = styleOf(element);
  if (isTakenOut(style) || isSeeThrough(style)) return "";
  const spell = (text) => (how.spell ? how.spell(text, style) : text);
  let text = "";
  if (element.nodeName === "INPUT" || element.nodeName === "SELECT") {
    text = spell(textOfField(element));
  } else {
    for (const node of nodesIn(element)) {
      if (isElement(node))
        text += how.skip?.(node) ? (how.gap ?? " ") : how === AS_IT_IS ? gathered(node) : gather(node, how);
      else if (!isText(node)) continue;
      else if (!node.data.trim()) text += node.data && " ";
      else if (isLegible(node, element))
        text += spell(node.data.replace(UNSEEN_MARKS, "").replaceAll("\n", " ").normalize());
    }
  }
  how.visit?.(element, text);
  const gap = isInline(element) ? "" : style.display.startsWith("inline") ? " " : "\n";
  return text.trim() ? gap + EDGE + text + EDGE + gap : gap || (text && " ");
}

const AS_IT_IS = {};
const gathered = remembered((element) => gather(element, AS_IT_IS));

export const textWithout = (element: Element, skip: ElementTest) =>
  isDrawn(element) ? compact(gather(element, { skip })) : "";
export const textOf = remembered((element) => (isDrawn(element) ? compact(gathered(element)) : ""));
export const wordsOf = remembered((element) => plain(textOf(element)));
export const wholeTextOf = (element: Element) => compact(partsOf(element).map(textOf).join(""));

// The block that the element is in. Flexed pieces side by side read as one line.
export function lineAround(element: Element) {
  const block = nearest(element, (at) => !styleOf(at).display.startsWith("inline") && !isInline(at)) ?? element;
  if (block !== element && isLarge(block)) {
    const skip = (part) => !isInline(part) && !styleOf(part).display.startsWith("inline") && !isInside(element, part);
    return compact(gather(block, { skip, gap: "\n" }));
  }
  const outer = parentOf(block) && styleOf(parentOf(block));
  const isPiece =
    block.matches("span, b, strong, em, i") && /flex/.test(outer.display) && outer.flexDirection === "row";
  return isPiece ? textOf(parentOf(block)).replaceAll("\n", " ") : textOf(block);
}

// Our own patterns allow for edge marks; a recording's own is tried on the plain text.
export function patternOf([source, flags, onPlainText]: PatternSource) {
  const pattern = new RegExp(source, flags);
  return onPlainText ? { test: (text) => pattern.test(plain(text)) } : pattern;
}

export function innermostWith(root: Root, pattern: Pattern) {
  const parts = startOf(root) ? partsOf(startOf(root)).filter(isDrawn) : [];
  const found = [];
  const holdsMatch = new Set();
  const visit = (element, text) => {
    if (!holdsMatch.has(element)) {
      if (!pattern.test(compact(text))) return;
      found.push(element);
    }
    holdsMatch.add(parentOf(element));
  };
  // Failing the document's own spelling, a text is also there as CSS shows it: "OVERDUE" is not absent.
  let transformed = false;
  const note = (text, style) => {
    transformed ||= style.textTransform in TRANSFORMS;
    return text;
  };
  for (const part of parts) gather(part, { visit, spell: pattern.ignoreCase ? null : note });
  const spell = (text, style) => TRANSFORMS[style.textTransform]?.(text) ?? text;
  if (transformed && !found.length) for (const part of parts) gather(part, { visit, spell });
  return found;
}
