// The element that a person sees under the pointer. It may be one that clicks pass through, such as a toast.
import { targetOf } from "./channel";
import { fieldOf } from "./fields";

const TRANSPARENT = /^rgba\(.*, 0\)$/;

// From the top down, whatever their `pointer-events`.
function elementsAt(root: Document | ShadowRoot, x, y) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("* { pointer-events: auto !important }");
  root.adoptedStyleSheets.push(sheet);
  const found = root.elementsFromPoint(x, y).filter((one) => root.contains(one));
  const all = found.flatMap((one) => [...(one.shadowRoot ? elementsAt(one.shadowRoot, x, y) : []), one]);
  root.adoptedStyleSheets.pop();
  return all;
}

// Not so for an empty layer over the page, such as the one that holds toasts.
function isPaintedAt(element: Element, x, y) {
  if (!element.checkVisibility({ opacityProperty: true })) return false;
  if (element.matches("img, button, input, a")) return true;
  if (!TRANSPARENT.test(getComputedStyle(element).backgroundColor)) return Boolean(element.innerText?.trim());
  const boxes = [...element.childNodes].flatMap((node) => {
    const range = new Range();
    range.selectNodeContents(node);
    return node instanceof Text ? [...range.getClientRects()] : [];
  });
  return boxes.some(({ left, right, top, bottom }) => left <= x && x <= right && top <= y && y <= bottom);
}

export function seenAt(event: MouseEvent) {
  const { clientX: x, clientY: y } = event;
  const target = targetOf(event);
  const seen = elementsAt(document, x, y).find((one) => one === target || isPaintedAt(one, x, y)) ?? target;
  // A floating label or a drawn placeholder belongs to the field under it.
  return fieldOf(target) && seen.getBoundingClientRect().height <= target.getBoundingClientRect().height
    ? target
    : seen;
}

// The lines of its text. The page itself has none of its own.
export function linesOf(element: Element) {
  if (element.matches("html, body")) return [];
  return (element.innerText ?? "").split(/[\n\t]+/).filter((line) => line.trim());
}
