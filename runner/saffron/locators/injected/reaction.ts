// Whether the page reacts to a click, for an element that nothing marks as a control.
import { everythingIn } from "./search_area";
import { isElement } from "./tree";

const CHANGES = { subtree: true, childList: true, characterData: true, attributes: true };
const EVENTS = ["input", "change", "toggle", "scroll", "hashchange", "popstate", "play", "pause", "focusin"];

let watch: { reacted: boolean; address: string; stop: () => void } | null = null;

export function watchReaction() {
  watch?.stop();
  const listening = new AbortController();
  // What changes before the button goes down, such as a clock, is not the click's doing.
  const restless = new WeakSet();
  let isPressed = false;
  const observer = new MutationObserver((changes) => {
    if (isPressed) watch.reacted ||= changes.some(({ target }) => !restless.has(target));
    else for (const { target } of changes) if (!(isElement(target) && target.matches(":hover"))) restless.add(target);
  });
  watch = { reacted: false, address: location.href, stop: () => (listening.abort(), observer.disconnect()) };
  const shadows = everythingIn(document).map((element) => element.shadowRoot);
  for (const root of [document, ...shadows.filter(Boolean)]) observer.observe(root, CHANGES);
  const begin = () => {
    isPressed = true;
    for (const type of EVENTS) addEventListener(type, notice, { capture: true, signal: listening.signal });
  };
  addEventListener("pointerdown", begin, { capture: true, once: true, signal: listening.signal });
}

// A click anywhere in a focusable region moves the focus to that region.
function notice({ type, target }: Event) {
  watch.reacted ||= type !== "focusin" || (target as Element).matches(":read-write, select, button");
}

// A document that was never watched is a new one, which the click has led to.
export function hasReacted() {
  return watch === null || watch.reacted || watch.address !== location.href;
}
