// Rich text and code editors: their text, a selection in it, and its formatting.
import { MARKUP } from "../markup";
import { plain } from "../text";
import { styleOf } from "../cache";
import { select } from "../search_area";
import { ancestorsOf, isElement, isInside, isText, nearest, nodesIn, parentOf } from "../tree";
import { isSeen } from "../visibility";

const isCodeEditor = (element: Element) => element.matches(MARKUP.codeEditor);
export const isEditor = (element: Element) =>
  isCodeEditor(element) || (element.isContentEditable && !parentOf(element)?.isContentEditable);

export function editorTextOf(element: Element) {
  const lines = isCodeEditor(element) ? select(element, MARKUP.codeLine) : [element];
  return lines.map((line) => line.innerText.replace(/[\u200b\ufeff]/g, "").replace(/\n+$/, "")).join("\n");
}

export function toolbarOf(editor: Element) {
  for (const around of ancestorsOf(editor).slice(0, 4)) {
    if (select(around, "[contenteditable]").some((one) => isEditor(one) && !isInside(one, editor) && isSeen(one)))
      break;
    const [toolbar] = select(around, `[role=toolbar], ${MARKUP.toolbar}`).filter((one) => !isInside(editor, one));
    if (toolbar) return toolbar;
  }
  return null;
}

export const textNodesIn = (element: Element): Node[] =>
  [...nodesIn(element)].flatMap((node) => (isElement(node) ? textNodesIn(node) : [node].filter(isText)));

// The first stretch of an element's text that spells `said`, as the text nodes that it touches and where it ends in them.
export function stretchOf(element: Element, said: string) {
  const letters = textNodesIn(element).flatMap((node) =>
    node.data.split("").map((letter, at) => ({ node, at, letter })),
  );
  const kept = letters.filter(({ letter }) => plain(letter));
  const lower = (text) => text.replace(/./gs, (letter) => letter.toLowerCase()[0]); // "İ" would grow
  const wanted = lower(said.replace(/\s/g, ""));
  const start = lower(kept.map(({ letter }) => letter).join("")).indexOf(wanted);
  return start < 0 ? [] : kept.slice(start, start + wanted.length);
}

export function selectText(element: Element, said: string) {
  const stretch = stretchOf(element, said);
  if (!stretch.length) return false;
  nearest(element, isEditor)?.focus();
  getSelection().setBaseAndExtent(stretch[0].node, stretch[0].at, stretch.at(-1).node, stretch.at(-1).at + 1);
  // Toolbars that float over a selection wait for the button to come up.
  element.dispatchEvent(new MouseEvent("mouseup", { bubbles: true, composed: true }));
  return true;
}

const isDecorated = (line: string) => (holder) =>
  [holder, ...ancestorsOf(holder)].some((at) => styleOf(at).textDecorationLine.includes(line));
const FORMATS = {
  bold: (holder) => Number(styleOf(holder).fontWeight) >= 600,
  italic: (holder) => styleOf(holder).fontStyle !== "normal",
  underlined: isDecorated("underline"),
  struck: isDecorated("line-through"),
};

// The formats that all of these words have, or all of the element's text.
export function formatsOf(element: Element, said: string) {
  const nodes = said
    ? stretchOf(element, said).map(({ node }) => node)
    : textNodesIn(element).filter((node) => node.data.trim());
  const holders = [...new Set(nodes.map(parentOf))];
  return Object.keys(FORMATS).filter((format) => holders.length && holders.every(FORMATS[format]));
}
