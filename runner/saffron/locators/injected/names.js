// What an element is called: by assistive technology, and by a person who looks at it.
import { ROLES, TEST_ID } from "./config.js";
import { MARKUP } from "./markup.js";
import { folded, isSlugOf } from "./normalize.js";
import { hasRole, isControl, isField, isHeading, isTickable, roleOf } from "./roles.js";
import { hasWords, isButtonInput, isInline, linesIn, plain, textOf, textWithout, wordsOf } from "./text.js";
import {
  ancestorsOf,
  areAlike,
  childrenOf,
  comesBefore,
  descendantsOf,
  isElement,
  isInside,
  isPageWide,
  nodesIn,
  parentOf,
  referredTo,
  remembered,
  styleOf,
} from "./tree.js";
import { isSeen } from "./visibility.js";

const TIPS = ["title", "data-tooltip", "data-tooltip-content", "data-title", "data-bs-original-title"];
const isGlyph = (element) => /icon|symbols|awesome/i.test(styleOf(element).fontFamily) && !element.childElementCount;
const attributesOf = (element, names) => names.map((name) => element.getAttribute(name)).filter(Boolean);

// As a screen reader says it: with text that only it is given, and without the fields in it.
function spoken(element, isStart = true) {
  if (!isStart) {
    const style = styleOf(element);
    if (style.display === "none" || style.visibility !== "visible" || element.ariaHidden === "true") return "";
    if (isField(element) || element.matches("style, script") || isGlyph(element)) return " ";
    const [own] = attributesOf(element, ["aria-label", "alt"]);
    if (own) return ` ${own} `;
  }
  if (element.localName === "svg") return ` ${element.querySelector(":scope > title")?.textContent ?? ""} `;
  const parts = [...nodesIn(element)].map((node) =>
    isElement(node) ? spoken(node, false) : node.nodeType === Node.TEXT_NODE ? node.data : "",
  );
  return isInline(element) && element.nodeName !== "BR" ? parts.join("") : ` ${parts.join("")} `;
}

const LABELABLE = "button, input:not([type=hidden]), meter, output, progress, select, textarea";

// The browser's own `labels` walks the whole page for each element, which takes minutes in a long table.
const labelsByControl = remembered((root) => Map.groupBy(root.querySelectorAll("label"), (label) => label.control));
const labelsById = remembered((root) => Map.groupBy(root.querySelectorAll("label[for]"), (label) => label.htmlFor));
export const tiedLabelsOf = (element) => labelsByControl(element.getRootNode()).get(element) ?? [];

export function labelsOf(element) {
  // Libraries also point a label at a <div>, which HTML does not follow.
  const loose = () => labelsById(element.getRootNode()).get(element.getAttribute("id") || null) ?? [];
  const tied = element.matches(LABELABLE)
    ? tiedLabelsOf(element)
    : isField(element) || roleOf(element) === "group"
      ? loose()
      : [];
  return [
    ...tied,
    ...childrenOf(element).filter((child) => child.matches("legend, caption, figcaption, details > summary")),
  ];
}

export const accessibleNameOf = remembered((element) => {
  const sources = [
    () =>
      referredTo(element, "aria-labelledby")
        .map((one) => (one === element && isField(one) ? "" : (one.ariaLabel ?? spoken(one))))
        .join(" "),
    () => element.ariaLabel,
    () =>
      labelsOf(element)
        .map((label) => spoken(label))
        .join(" "),
    () => (isButtonInput(element) ? element.value : element.getAttribute("alt")),
    () => (hasRole(element, ROLES.namedByContent) || element.localName === "svg" ? spoken(element) : ""),
    () => attributesOf(element, ["title", "placeholder"])[0],
  ];
  for (const source of sources) {
    const name = plain(source() ?? "");
    if (name) return name;
  }
  return "";
});

const isPopup = (element) => hasRole(element, ["listbox", "menu"]) || element.matches(MARKUP.popup);

// The words on it, without an icon font's letters or the list that it has opened.
export const faceOf = remembered((element) => plain(textWithout(element, (part) => isGlyph(part) || isPopup(part))));

export function labelTextsOf(element) {
  const labels = [...labelsOf(element), ...referredTo(element, "aria-labelledby").filter((one) => one !== element)];
  const texts = labels.map((label) => textWithout(label, (part) => isField(part) || part === element || isGlyph(part)));
  // A label's later lines are help.
  return texts.flatMap((text) => [plain(text), linesIn(text)[0] ?? ""]).filter(hasWords);
}

function tipsOf(element) {
  const inner = descendantsOf(element).slice(0, 5);
  const glyphs = inner.filter(isGlyph).map((glyph) => glyph.textContent.replaceAll("_", " "));
  return [...[element, ...inner].flatMap((one) => attributesOf(one, TIPS)), ...glyphs];
}

// The text next to a field on one side, when no other field comes between.
function textBeside(field, forwards) {
  for (let at = field; parentOf(at) && !isPageWide(at); at = parentOf(at)) {
    const siblings = [...nodesIn(parentOf(at))];
    const index = siblings.indexOf(at);
    for (const node of forwards ? siblings.slice(index + 1) : siblings.slice(0, index).reverse()) {
      if (node.nodeType === Node.TEXT_NODE && hasWords(node.data)) return node.data;
      if (!isElement(node) || node.matches(`[role=toolbar], ${MARKUP.toolbar}`)) continue;
      if ([node, ...descendantsOf(node)].some((one) => (isField(one) || isControl(one)) && isSeen(one))) return "";
      if (hasWords(wordsOf(node))) return linesIn(textOf(node)).at(forwards ? 0 : -1);
    }
  }
  return "";
}

// Words that are not tied to a field and still name it: the text beside it, and the titles of boxes that hold only it.
export const captionsOf = remembered((field) => {
  const captions = [textBeside(field, isTickable(field))];
  const isOther = (one) => isField(one) && !isInside(one, field) && !isInside(field, one) && isSeen(one);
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
  return captions.filter(Boolean);
});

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

export const allNamesOf = (element) => [accessibleNameOf(element), ...shownNamesOf(element)].filter(Boolean);

// The name that a person would use first.
export function bestNameOf(element) {
  const captions = isField(element) && !labelTextsOf(element).length ? captionsOf(element) : [];
  const [label] = labelTextsOf(element);
  const names = isField(element) ? [label, accessibleNameOf(element), ...captions] : [faceOf(element)];
  return [...names, ...allNamesOf(element)].find((name) => name && hasWords(name)) ?? allNamesOf(element)[0] ?? "";
}

export function hasIdentifier(element, said) {
  return attributesOf(element, ["id", "name", TEST_ID]).some((identifier) => isSlugOf(identifier, said));
}

// The texts in an element that stand by themselves: all of it, a line, or a name beside a badge.
export const piecesOf = remembered((element) => {
  const whole = wordsOf(element);
  if (!whole) return [];
  const nodes = [...nodesIn(element)];
  const children = nodes.filter((node) => isElement(node) && wordsOf(node));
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

export const saysAsPiece = (element, name) => piecesOf(element).some((piece) => folded(piece) === name);
