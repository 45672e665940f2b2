// For lists that draw only the rows in view.
import { ancestorsOf, descendantsOf, styleOf } from "./tree.js";

// Moves every scroller in or around the element: to its start, or else on by nearly a screen. Says whether any moved.
/** @param {Element} start @param {boolean} rewind */
export function scrollOn(start, rewind) {
  const scrolls = (one) => one.scrollHeight > one.clientHeight + 1 && /auto|scroll/.test(styleOf(one).overflowY);
  const scrollers = new Set([
    document.scrollingElement,
    ...[...descendantsOf(start), start, ...ancestorsOf(start)].filter(scrolls),
  ]);
  let moved = false;
  for (const scroller of scrollers) {
    const before = scroller.scrollTop;
    scroller.scrollTo({ top: rewind ? 0 : before + scroller.clientHeight * 0.9, behavior: "instant" });
    moved ||= scroller.scrollTop !== before;
  }
  return moved;
}
