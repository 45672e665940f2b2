// What an element is called: by a person who looks at it, besides its accessible name.
import { accessibleNameOf, isGlyph, labelsOf } from "./accessible_name";
import { captionsOf } from "./captions";
import { TEST_ID } from "./config";
import { folded, isSlugOf } from "./normalize";
import { hasRole, isField, isPopup } from "./roles";
import { hasWords, isInline, linesIn, ownTextsOf, plain, textOf, textWithout, wordsOf } from "./text";
import { remembered } from "./cache";
import { areAlike, childrenOf, descendantsOf, referredTo } from "./tree";

export const TIPS = ["title", "data-tooltip", "data-tooltip-content", "data-title", "data-bs-original-title"];
const attributesOf = (element: Element, names: string[]) =>
  names.map((name) => element.getAttribute(name)).filter(Boolean);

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
export const hasNameLike = (element: Element, words: RegExp) => allNamesOf(element).some((name) => words.test(name));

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
  const children = childrenOf(element).filter(wordsOf);
  const own = plain(ownTextsOf(element).join(" "));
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
