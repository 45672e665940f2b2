// Tells Saffron when the page has changed, so that its suggestions are read again.
import { MARK, report } from "./channel";
import { isOverlay } from "./highlight";

// One report is enough until Saffron has read the page again.
let watching = false;
const observer = new MutationObserver((records) => {
  const nodesOf = (record) => (record.type === "childList" ? [...record.addedNodes, ...record.removedNodes] : []);
  const isOurs = (record) =>
    record.attributeName === MARK ||
    isOverlay(record.target) ||
    (nodesOf(record).length && nodesOf(record).every(isOverlay));
  if (!records.every((record) => isOurs(record) || isIdle(record, records))) changed();
});

// A page that polls writes the same values over and over, or keeps its books in hidden inputs.
function isIdle({ type, target, attributeName, addedNodes, removedNodes }, records) {
  if (target.matches?.("input[type=hidden]") && attributeName !== "type") return true;
  if (type === "childList") {
    const textIn = (nodes) => [...nodes].map((node) => node.data).join("");
    const isText = [...addedNodes, ...removedNodes].every((node) => node instanceof Text);
    return isText && textIn(addedNodes) === textIn(removedNodes);
  }
  const first = records.find((one) => one.target === target && one.attributeName === attributeName);
  return first.oldValue === (attributeName ? target.getAttribute(attributeName) : target.data);
}

export function changed() {
  if (!watching) return;
  watching = false;
  observer.disconnect();
  report({ kind: "changed" });
}

export function watch(root: Document | ShadowRoot = document) {
  watching = true;
  observer.observe(root, { subtree: true, childList: true, attributeOldValue: true, characterDataOldValue: true });
  for (const element of root.querySelectorAll("*")) {
    if (element.shadowRoot) watch(element.shadowRoot);
  }
}
