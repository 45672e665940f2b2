// Scrolls the page and its regions.
import { styleOf } from "./cache";
import { ancestorsOf, descendantsOf } from "./tree";

const scrolls = (element: Element) =>
  element.scrollHeight > element.clientHeight + 1 && /auto|scroll/.test(styleOf(element).overflowY);

// Scrolls what a person takes for the page, or for a region: itself, or else the largest scroller in it.
export function scrollToEdge(region: Element, edge: "top" | "bottom") {
  const area = (one) => one.clientWidth * one.clientHeight;
  const page = document.scrollingElement;
  const [largest] = [region, ...descendantsOf(region)].filter(scrolls).sort((one, other) => area(other) - area(one));
  const isPage = region === document.body;
  const scroller = isPage && page.scrollHeight > page.clientHeight + 1 ? page : largest;
  if (scroller) scroller.scrollTo({ top: edge === "top" ? 0 : scroller.scrollHeight, behavior: "instant" });
  else region.scrollIntoView({ block: edge === "top" ? "start" : "end", behavior: "instant" });
}

// Moves every scroller in or around the element: to its start, or else on by nearly a screen. Says whether any moved.
export function scrollOn(start: Element, rewind: boolean) {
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
