// What an element is called: by a person who looks at it, besides its accessible name.
import { accessibleNameOf, isGlyph, labelsOf } from "./accessible_name";
import { TEST_ID } from "./config";
import { MARKUP } from "./markup";
import { folded, isSlugOf } from "./normalize";
import { hasRole, isControl, isField, isHeading, isTickable } from "./roles";
import { hasWords, isInline, linesIn, plain, textOf, textWithout, wordsOf } from "./text";
import { boxOf, remembered } from "./cache";
import {
  ancestorsOf,
  areAlike,
  areNested,
  comesBefore,
  descendantsOf,
  isElement,
  isInside,
  isPageWide,
  nearest,
  nodesIn,
  parentOf,
  referredTo,
} from "./tree";
import { isSeen } from "./visibility";

export const TIPS = ["title", "data-tooltip", "data-tooltip-content", "data-title", "data-bs-original-title"];
const attributesOf = (element: Element, names: string[]) =>
  names.map((name) => element.getAttribute(name)).filter(Boolean);

const isPopup = (element: Element) => hasRole(element, ["listbox", "menu"]) || element.matches(MARKUP.popup);

// The words on it, without an icon font's letters or the list that it has opened.
export const faceOf = remembered((element) => plain(textWithout(element, (part) => isGlyph(part) || isPopup(part))));

export function labelTextsOf(element: Element) {
  const labels = [...labelsOf(element), ...referredTo(element, "aria-labelledby").filter((one) => one !== element)];
  const texts = labels.map((label) => textWithout(label, (part) => isField(part) || part === element || isGlyph(part)));
  // A label's later lines are help.
  return texts.flatMap((text) => [plain(text), linesIn(text)[0] ?? ""]).filter(hasWords);
}

function tipsOf(element: Element) {
  const inner = descendantsOf(element).slice(0, 5);
  const glyphs = inner.filter(isGlyph).map((glyph) => glyph.textContent.replaceAll("_", " "));
  return [...[element, ...inner].flatMap((one) => attributesOf(one, TIPS)), ...glyphs];
}

// The node with words next to a field on one side, when no other field comes between.
function nodeBeside(field: Element, forwards: boolean, gone?: Element) {
  const isInTheWay = (one) => (isField(one) || isControl(one)) && isSeen(one) && !isInside(one, gone);
  for (let at = field; parentOf(at) && !isPageWide(at); at = parentOf(at)) {
    const siblings = [...nodesIn(parentOf(at))];
    const index = siblings.indexOf(at);
    for (const node of forwards ? siblings.slice(index + 1) : siblings.slice(0, index).reverse()) {
      if (node.nodeType === Node.TEXT_NODE && hasWords(node.data)) return node;
      if (!isElement(node) || node === gone || node.matches(`[role=toolbar], ${MARKUP.toolbar}`)) continue;
      if ([node, ...descendantsOf(node)].some(isInTheWay)) return null;
      if (hasWords(wordsOf(node))) return node;
    }
  }
  return null;
}

function isLevelWith(node: Node, field: Element) {
  const range = new Range();
  range.selectNode(node);
  const text = range.getBoundingClientRect();
  return text.top < boxOf(field).bottom && boxOf(field).top < text.bottom;
}

// A checkbox's caption follows it, unless only the text before it is on its own line.
function textBeside(field: Element, gone?: Element) {
  const [before, after] = [nodeBeside(field, false, gone), isTickable(field) ? nodeBeside(field, true, gone) : null];
  const node = isTickable(field) ? ([after, before].find((one) => one && isLevelWith(one, field)) ?? after) : before;
  return node && (isElement(node) ? linesIn(textOf(node)).at(node === after ? 0 : -1) : node.data);
}

// Words that are not tied to a field and still name it: the text beside it, and the titles of boxes that hold only it.
export const captionsOf = remembered((field) => captionsWithout(field));

// Those that it would have if the field `gone` were taken away.
export function captionsWithout(field: Element, gone?: Element) {
  const captions = [textBeside(field, gone)];
  const isOther = (one) => isField(one) && !areNested(one, field) && !isInside(one, gone) && isSeen(one);
  for (const around of ancestorsOf(field).slice(0, 12)) {
    if (isPageWide(around) || around.matches("form, table")) break;
    const inside = descendantsOf(around);
    if (inside.some((one) => isOther(one) && !ancestorsOf(one).some((at) => isPopup(at) || at.matches(MARKUP.toolbar))))
      break;
    const titles = inside.filter((one) => (one.matches("label, legend") || isHeading(one)) && !isInside(one, field));
    const title = titles.filter((one) => comesBefore(one, field) && hasWords(wordsOf(one))).at(-1);
    if (around.ariaLabel) captions.push(around.ariaLabel);
    if (title) return [...captions, plain(textWithout(title, (part) => part === field))].filter(Boolean);
  }
  return [...captions, legendOf(field)].filter(Boolean);
}

// A fieldset's legend names the one text field in it that has no label of its own.
function legendOf(field: Element) {
  const group = nearest(field, "fieldset");
  const fields = group && !isTickable(field) ? descendantsOf(group).filter((one) => isField(one) && isSeen(one)) : [];
  const others = fields.filter((one) => one !== field);
  return fields.length && others.every((one) => labelsOf(one).length && one.type !== "radio")
    ? accessibleNameOf(group)
    : "";
}

// What a person would call it, besides its accessible name.
export const shownNamesOf = remembered((element) => {
  const labels = labelTextsOf(element);
  const placeholders = attributesOf(element, ["placeholder", "aria-placeholder", "data-placeholder"]);
  const takesText = hasRole(element, ["textbox", "searchbox", "spinbutton", "listbox", "radiogroup", "group"]);
  const showsValue = takesText || (element.nodeName === "SELECT" && element.value !== "");
  const face = showsValue || (isField(element) && labels.length) ? "" : faceOf(element);
  const tips = /\p{L}{2}/u.test(face) || labels.length ? [] : tipsOf(element);
  return [face, ...labels, ...placeholders, ...tips].filter(Boolean);
});

export const allNamesOf = (element: Element) => [accessibleNameOf(element), ...shownNamesOf(element)].filter(Boolean);

// The name that a person would use first.
export function bestNameOf(element: Element) {
  const captions = isField(element) && !labelTextsOf(element).length ? captionsOf(element) : [];
  const [label] = labelTextsOf(element);
  const names = isField(element) ? [label, accessibleNameOf(element), ...captions] : [faceOf(element)];
  return [...names, ...allNamesOf(element)].find((name) => name && hasWords(name)) ?? allNamesOf(element)[0] ?? "";
}

export function hasIdentifier(element: Element, said: string) {
  return attributesOf(element, ["id", "name", TEST_ID]).some((identifier) => isSlugOf(identifier, said));
}

// The texts in an element that stand by themselves: all of it, a line, or a name beside a badge.
export const piecesOf = remembered((element) => {
  const whole = wordsOf(element);
  if (!whole) return [];
  const nodes = [...nodesIn(element)];
  const children = nodes.filter(isElement).filter(wordsOf);
  const own = plain(
    nodes
      .filter((node) => node.nodeType === Node.TEXT_NODE)
      .map((node) => node.data)
      .join(" "),
  );
  const isEmphasis = (child) => child.matches("b, strong, em, i, mark, u, span:not([class])") && isInline(child);
  // "Ann <b>Lee</b>" and "<b>Ann</b> Lee" are one name, and so are two spans that are alike.
  const runsOn = (child) =>
    isInline(child) &&
    (/^[\p{L}\p{N}]/u.test(own) ||
      children.some((other) => other !== child && areAlike(child, other) && !other.matches("a")));
  const parts = children.filter((child) => !runsOn(child)).flatMap(piecesOf);
  const lines = linesIn(textOf(element));
  return [
    whole,
    ...(hasWords(own) && !children.some(isEmphasis) ? [own] : []),
    ...(lines.length > 1 ? lines : []),
    ...parts,
  ];
});

export const saysAsPiece = (element: Element, name: string) =>
  piecesOf(element).some((piece) => folded(piece) === name);
