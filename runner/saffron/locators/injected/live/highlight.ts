// Draws a box around elements, on a layer that the pointer passes through.
const OUTLINE =
  "position: fixed; z-index: 2147483647; pointer-events: none !important; border-radius: 2px; " +
  "outline: 3px solid #f4a300; outline-offset: 2px; background: #f4a30033";
let overlay = null;
let outlined = [];

export const isOverlay = (node) => node === overlay;
export const redraw = () => outline(outlined);

export function outline(found, adding = false) {
  outlined = adding ? [...outlined, ...found] : found;
  if (outlined.length === 0) return overlay?.remove();
  overlay ??= document.createElement("x-saffron-outline");
  const boxes = outlined.map((element) => {
    // A styled checkbox's own input has no size.
    const seen = element.getBoundingClientRect().width > 1 ? element : (element.labels?.[0] ?? element.parentElement);
    const { left, top, width, height } = (seen ?? element).getBoundingClientRect();
    const box = document.createElement("x-saffron-box");
    box.style.cssText = `${OUTLINE}; left: ${left}px; top: ${top}px; width: ${width}px; height: ${height}px`;
    return box;
  });
  overlay.replaceChildren(...boxes);
  document.documentElement.append(overlay);
}
