// Whether a person would see a thing, or could scroll to it.
import { MARKUP } from "./markup";
import { boxOf, remembered, styleOf } from "./cache";
import { isElement, isInside, isText, nearest, nodesIn, parentOf } from "./tree";

const NOWHERE = { left: 0, top: 0, right: 0, bottom: 0 };
const isTop = (element: Element) => element === document.body || element === document.documentElement;

function overlaps(box: Area, area: Area) {
  const across = Math.min(box.right, area.right) - Math.max(box.left, area.left);
  const down = Math.min(box.bottom, area.bottom) - Math.max(box.top, area.top);
  return across > 1 && down > 1;
}

// What scrolling the window can reach. A dialog often locks the page's own scrolling, so downwards there is no limit.
const pageArea = remembered((html) => {
  const styles = [html, document.body ?? html].map(styleOf);
  const locked = styles.some((style) => style.overflowX === "hidden" || style.overflowX === "clip");
  const leftwards = styles[1].direction === "rtl";
  return {
    left: locked ? 0 : leftwards ? -Infinity : -scrollX,
    right: locked ? innerWidth : leftwards ? innerWidth - scrollX : Infinity,
    top: -scrollY - (document.body?.scrollTop ?? 0),
    bottom: Infinity,
  };
});

const anchorsFixed = (style: CSSStyleDeclaration) =>
  style.transform !== "none" || style.filter !== "none" || /paint|layout|strict|content/.test(style.contain);

// Where the element's own box can be seen. A positioned box escapes what clips its parents.
function areaAround(element: Element) {
  const { position } = styleOf(element);
  const parent = parentOf(element);
  if (!parent) return pageArea(document.documentElement);
  if (position !== "fixed" && position !== "absolute") return areaInside(parent);
  const holds = (at) => anchorsFixed(styleOf(at)) || (position === "absolute" && styleOf(at).position !== "static");
  const holder = element.matches(":modal, :popover-open") ? null : nearest(parent, holds);
  if (holder) return areaInside(holder);
  const viewport = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  return position === "fixed" ? viewport : pageArea(document.documentElement);
}

const areaInside = remembered((element) => {
  const style = styleOf(element);
  const outer = areaAround(element);
  if ((style.overflowX === "visible" && style.overflowY === "visible") || isTop(element)) return outer;
  if (style.display === "inline" || style.display === "contents") return outer;
  const box = boxOf(element);
  const scripted = element.matches(MARKUP.scroller);
  const span = (overflow, start, end, slack) => {
    if (overflow === "visible") return [outer[start], outer[end]];
    const shown = [Math.max(box[start], outer[start]), Math.min(box[end], outer[end])];
    const scrolls = overflow === "auto" || overflow === "scroll" || scripted;
    return scrolls && slack > 0 && shown[1] - shown[0] > 1 ? [box[start] - slack, box[end] + slack] : shown;
  };
  const [left, right] = span(style.overflowX, "left", "right", element.scrollWidth - element.clientWidth);
  const [top, bottom] = span(style.overflowY, "top", "bottom", element.scrollHeight - element.clientHeight);
  return right - left > 1 && bottom - top > 1 ? { left, top, right, bottom } : NOWHERE;
});

// Whether the element keeps itself and everything in it off the screen.
export function isTakenOut(style: CSSStyleDeclaration) {
  if (style.display === "none" || style.contentVisibility === "hidden") return true;
  if (/^inset\((50|100)%\)$|^circle\(0(px|%)?[ )]/.test(style.clipPath)) return true;
  return /^rect\(([01])px, \1px, \1px, \1px\)$/.test(style.clip) && /absolute|fixed/.test(style.position);
}

export const isSeeThrough = (style: CSSStyleDeclaration) => style.opacity === "0" || style.filter === "opacity(0)";

function isFolded(element: Element) {
  const parent = parentOf(element);
  return parent?.nodeName === "DETAILS" && !parent.open && element.nodeName !== "SUMMARY";
}

// The parent comes first, as the browser has no styles ready inside what is not laid out.
export const isLaidOut = remembered(
  (element) =>
    (!parentOf(element) || isLaidOut(parentOf(element))) && !isTakenOut(styleOf(element)) && !isFolded(element),
);
const isOpaque = remembered(
  (element) => !isSeeThrough(styleOf(element)) && (!parentOf(element) || isOpaque(parentOf(element))),
);
export const isDrawn = (element: Element) => isLaidOut(element) && isOpaque(element);

const range = document.createRange();

// For a text node of an element that is itself drawn.
export function isLegible(node: Node, element: Element) {
  const style = styleOf(element);
  if (style.visibility !== "visible") return false;
  if (style.color === "rgba(0, 0, 0, 0)" && !nearest(element, (at) => styleOf(at).backgroundClip === "text"))
    return false;
  range.selectNodeContents(node);
  return overlaps(range.getBoundingClientRect(), areaInside(element));
}

// A wrapper may have no size of its own, and is then where its content is.
const takesRoom = remembered((element) => {
  const style = styleOf(element);
  if (isTakenOut(style)) return false;
  if (style.visibility === "visible" && overlaps(boxOf(element), areaAround(element))) return true;
  const isShown = (node) => (isElement(node) ? takesRoom(node) : isText(node) && isLegible(node, element));
  return [...nodesIn(element)].some(isShown);
});

// A pointer can reach it, though it may be see-through until it is hovered.
export const isThere = (element: Element) => isLaidOut(element) && takesRoom(element);

function isBrokenImage(element: Element) {
  if (element.nodeName !== "IMG") return false;
  return element.complete ? element.naturalWidth === 0 : element.loading !== "lazy";
}

export const isSeen = (element: Element) => isThere(element) && isOpaque(element) && !isBrokenImage(element);

export const isFloating = (element: Element) =>
  nearest(element, (at) => /absolute|fixed/.test(styleOf(at).position)) !== null;

export function isOnTop(element: Element) {
  const box = boxOf(element);
  const hit = element.getRootNode().elementFromPoint(box.left + box.width / 2, box.top + box.height / 2);
  return hit !== null && isInside(hit, element);
}

const modalOf = remembered((html) =>
  [...html.querySelectorAll(`dialog:modal, [aria-modal=true], :is(${MARKUP.dialog}):is(.show, .active)`)]
    .filter(isSeen)
    .at(-1),
);

// Behind a dialog or a menu, where nothing can be reached. A list that the dialog opens may be drawn outside it.
export function isBehind(element: Element) {
  if (nearest(element, "[inert], [aria-hidden=true]")) return true;
  const modal = modalOf(document.documentElement);
  return modal !== undefined && !isInside(element, modal) && !(isFloating(element) && isOnTop(element));
}

export function looksBoxed(element: Element) {
  const style = styleOf(element);
  const framed = style.borderLeftWidth !== "0px" && style.borderTopWidth !== "0px";
  return framed || style.boxShadow !== "none" || element.matches(MARKUP.card);
}
