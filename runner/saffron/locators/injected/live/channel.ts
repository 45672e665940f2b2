// Reports to live/page.py, which knows the page's elements by number.
export const MARK = "data-saffron-pointed-at";
export const elements = [];
let marked = null;

export const report = (gesture) => window.saffronLiveReport(gesture).catch(() => null);
export const idOf = (element) => (elements.includes(element) ? elements.indexOf(element) : elements.push(element) - 1);
export const targetOf = (event) => event.composedPath().find((node) => node instanceof Element);

// Gives a selector for an element, until the next call.
export function mark(number) {
  marked?.removeAttribute(MARK);
  marked = elements[number]?.isConnected ? elements[number] : null;
  marked?.setAttribute(MARK, "");
  return marked && `[${MARK}]`;
}
