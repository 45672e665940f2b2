// What may be wrong with an element that is there all the same. The names are those of replay/baseline/flaws.py.
import { askedAs } from "./find.js";
import { ancestorsOf, boxOf, isInside, nearest, styleOf } from "./tree.js";
import { headerCalled, tableAround } from "./widgets/table.js";

/** @param {string} colour */
const rgbaOf = (colour) => (colour.startsWith("rgb") ? [...colour.match(/[\d.]+/g).map(Number), 1].slice(0, 4) : null);
/** @param {CSSStyleDeclaration} style */
const isPainted = (style) => style.backgroundImage !== "none" || rgbaOf(style.backgroundColor)?.[3] !== 0;

// The topmost comes first. There are none for an element outside the window.
/** @param {Element} element */
function layersAt(element) {
  const box = boxOf(element);
  return document.elementsFromPoint(box.left + box.width / 2, box.top + box.height / 2);
}

// Only on a plain background of its own: a picture or another box behind the text may be of any colour.
/** @param {Element} element */
function isFaint(element) {
  const { color, textShadow, colorScheme } = styleOf(element);
  const ink = rgbaOf(color);
  const ground = nearest(element, (at) => isPainted(styleOf(at)));
  if (!ink || element.childElementCount || textShadow !== "none" || (!ground && colorScheme.includes("dark")))
    return false;
  const paper = ground ? rgbaOf(styleOf(ground).backgroundColor) : [255, 255, 255, 1];
  if (paper?.[3] !== 1 || (ground && styleOf(ground).backgroundImage !== "none")) return false;
  if (ink.slice(0, 3).some((channel, at) => Math.abs(channel - paper[at]) > 8)) return false;
  const isDecorated = (at) => ["::before", "::after"].some((part) => getComputedStyle(at, part).content !== "none");
  const layers = layersAt(element);
  return layers.length > 0 && layers.every((layer) => isInside(element, layer) && !isDecorated(layer));
}

// By something opaque that fills the window. A banner or a sticky header can be scrolled away from.
/** @param {Element} element */
function isCovered(element) {
  const [top] = layersAt(element);
  const isCurtain = (at) => {
    const [box, style] = [boxOf(at), styleOf(at)];
    const fills = box.width >= 0.95 * innerWidth && box.height >= 0.95 * innerHeight;
    const isOpaque = rgbaOf(style.backgroundColor)?.[3] === 1 && style.opacity === "1";
    return fills && isOpaque && style.position === "fixed" && !isInside(element, at);
  };
  return (
    top !== undefined && !element.getRootNode().host && !isInside(top, element) && nearest(top, isCurtain) !== null
  );
}

// A cell was asked for by a column that no person can name. One with a heading for screen readers only is sound.
/** @param {Element} element */
function isUnheaded(element) {
  const asked = askedAs.get(element);
  const headers = asked?.kind === "cell" && asked.name ? headerCalled(tableAround(element), asked.name) : [];
  return headers.length > 0 && !headers.some((header) => header.checkVisibility({ visibilityProperty: true }));
}

/** @param {Element} element */
export function flawsOf(element) {
  const around = [element, ...ancestorsOf(element)];
  const flaws = {
    faint: isFaint(element),
    covered: isCovered(element),
    struck: around.some((at) => styleOf(at).textDecorationLine.includes("line-through")),
    unheaded: isUnheaded(element),
    "in menu": element.closest(":is(nav, [role=navigation]) a") !== null,
    "in editor": element.isContentEditable,
    "dead link": element.matches("a:not([href], [role], [onclick], [tabindex])"),
    inert: styleOf(element).pointerEvents === "none" || around.some((at) => at.inert),
    empty:
      element.matches("tr, li, [role=row], [role=listitem]") &&
      !element.innerText.trim() &&
      !element.querySelector("img, svg, input"),
  };
  return Object.keys(flaws).filter((name) => flaws[name]);
}
