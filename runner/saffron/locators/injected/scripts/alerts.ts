// The messages that the page is showing: its alerts, statuses and toasts.
const MESSAGE = `[role=alert], [role=status], [aria-live]:not([aria-live=off]),
  [class*=toast i], [class*=alert i], [class*=flash i], [class*=snackbar i], [class*=error i]`;
const LONGEST = 400;

function isRed(colour: string) {
  const [red, green, blue, alpha = 1] = (colour.startsWith("rgb") ? (colour.match(/[\d.]+/g) ?? []) : []).map(Number);
  return alpha > 0 && red > 110 && red > 2.2 * green && red > 1.8 * blue;
}

function looksLikeError(element: Element) {
  const style = getComputedStyle(element);
  const isCalledSo = /error|danger|fail/i.test(element.getAttribute("class") ?? "");
  return isCalledSo || isRed(style.color) || isRed(style.backgroundColor);
}

export default () =>
  [...(document.querySelectorAll(MESSAGE) as NodeListOf<HTMLElement>)]
    .slice(0, 200)
    .filter((element) => element.checkVisibility({ visibilityProperty: true }) && element.offsetHeight > 1)
    // A form or a list is no message, whatever its class.
    .filter((element) => !element.matches("a, button, label, tr, td") && !element.querySelector("input, select, table"))
    .map((element) => ({
      text: element.innerText.replace(/\s+/g, " ").trim(),
      is_alert: element.matches("[role=alert], [aria-live=assertive]"),
      looks_like_error: looksLikeError(element),
    }))
    .filter(({ text }) => text && text.length <= LONGEST);
