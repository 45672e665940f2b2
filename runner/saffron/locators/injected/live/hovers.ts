// Notices what the pointer brings into view, such as a menu, so that a click in it is recorded with its hover.
import { targetOf } from "./channel";

const SCAN_MS = 100;
const OPENS_WITHIN_MS = 700;
const AFTER_RESPONSE_MS = 200;
const NEAR_PIXELS = 24;

let visible = new Set<Element>();
/** For each element that a hover has shown, the element that was hovered. */
let openers = new WeakMap();
let hover = null;
let pointer = { x: -1, y: -1 };
let response = null;
let timer: number | undefined;
const responses = new PerformanceObserver((list) => {
  response = list.getEntries().at(-1);
});

// Those that a pointer could reach, after scrolling if need be.
function reachableIn(parent: ParentNode): Element[] {
  return [...parent.children].flatMap((element) => {
    const { width, height, right } = element.getBoundingClientRect();
    const { display, overflow, pointerEvents, visibility } = getComputedStyle(element);
    const isFlat = width < 1 || height < 1;
    if (display === "none" || (isFlat && overflow !== "visible" && element !== document.body)) return [];
    const isFadedOut = pointerEvents === "none" && !element.checkVisibility({ opacityProperty: true });
    const isReachable = !isFlat && !isFadedOut && visibility === "visible" && right + scrollX > 0;
    const inside = [element.shadowRoot, element].filter(Boolean).flatMap(reachableIn);
    return isReachable ? [element, ...inside] : inside;
  });
}

const parentOf = (element) => element.parentElement ?? element.getRootNode().host;

/** Beside it, as a row's buttons are, or right under or over it. */
function isNear(element, opener) {
  const [one, other] = [element.getBoundingClientRect(), opener.getBoundingClientRect()];
  const down = Math.max(one.top - other.bottom, other.top - one.bottom);
  const across = Math.max(one.left - other.right, other.left - one.right);
  return down < 0 || Math.max(down, across) <= NEAR_PIXELS;
}

/** The element under the pointer, while what appears can be put down to it. */
function currentOpener() {
  const now = performance.now();
  if (!hover || now - hover.at > OPENS_WITHIN_MS) return null;
  if (response && response.startTime < hover.at && now - response.responseEnd < AFTER_RESPONSE_MS) return null;
  const isUncovered = hover.element.contains(hover.element.getRootNode().elementFromPoint(pointer.x, pointer.y));
  return isUncovered ? hover.element : null;
}

function scan() {
  const before = visible;
  visible = new Set(document.documentElement ? reachableIn(document.documentElement) : []);
  const opener = currentOpener();
  for (const element of [...visible].filter((one) => !before.has(one))) {
    const parent = parentOf(element);
    const isPartOfIt = !before.has(parent) && openers.get(parent) === opener;
    openers.set(element, opener && (isPartOfIt || isNear(element, opener)) ? opener : null);
  }
}

export function onPointerOver(event: PointerEvent) {
  const hasMoved = event.clientX !== pointer.x || event.clientY !== pointer.y;
  const element = targetOf(event);
  if (timer && !visible.has(element)) scan(); // the hover before this one may have shown it just now
  hover = hasMoved && visible.has(element) ? { element, at: performance.now() } : null;
  onPointerMove(event);
  if (timer) setTimeout(scan); // after the page's own listeners
}

export function onPointerMove(event: PointerEvent) {
  pointer = { x: event.clientX, y: event.clientY };
}

/** The first text in or around a hovered element that was there before what it showed. */
function labelOf(opener) {
  const isOwn = (one) => visible.has(one) && openers.get(one) !== opener;
  for (let around = opener; around && around !== document.body; around = parentOf(around)) {
    const nodes = [around, ...around.querySelectorAll("*")].filter(isOwn).flatMap((one) => [...one.childNodes]);
    const text = nodes.find((node) => node instanceof Text && node.data.trim());
    if (text) return text.data.trim();
  }
  return "";
}

/** The hovers that have brought an element into view, outermost first. A press or a key starts afresh. */
export function takeHoversFor(element) {
  const hovers = [];
  for (let opener = openers.get(element); opener && hovers.length < 5; opener = openers.get(opener)) {
    hovers.unshift({ opener, label: labelOf(opener), holdsIt: opener.contains(element) });
  }
  [openers, hover] = [new WeakMap(), null];
  return hovers;
}

export function watchHovers(isOn: boolean) {
  clearInterval(timer);
  responses.disconnect();
  [timer, openers, hover] = [isOn ? setInterval(scan, SCAN_MS) : undefined, new WeakMap(), null];
  if (!isOn) return;
  responses.observe({ type: "resource" });
  scan();
}
