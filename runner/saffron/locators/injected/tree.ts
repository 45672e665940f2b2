// The page as it is drawn: through open shadow roots and slots.
import { remembered } from "./cache";

export const parentOf = (node: Node): Element | null =>
  node.assignedSlot ?? node.parentElement ?? node.parentNode?.host ?? null;
export const isElement = (node: Node): node is Element => node.nodeType === Node.ELEMENT_NODE;
export const isPageWide = (element: Element) => element.matches("html, body, main, [role=main]");

export function nodesIn(element: Element): Iterable<Node> {
  if (element.shadowRoot) return element.shadowRoot.childNodes;
  if (element.nodeName === "SLOT" && element.assignedNodes().length) return element.assignedNodes();
  if (element.nodeName === "DETAILS" && !element.open) return element.querySelectorAll(":scope > summary");
  return element.childNodes;
}

export const isText = (node: Node) => node.nodeType === Node.TEXT_NODE;
export const childrenOf = (element: Element) => [...nodesIn(element)].filter(isElement);

// From its parent outwards.
export function ancestorsOf(element: Element): Element[] {
  const found = [];
  for (let at = parentOf(element); at; at = parentOf(at)) found.push(at);
  return found;
}

// The nearest few of those, short of the page itself.
export function boxesAround(element: Element, most = Infinity) {
  const around = ancestorsOf(element).slice(0, most);
  const end = around.findIndex(isPageWide);
  return end < 0 ? around : around.slice(0, end);
}

// The element itself, or the nearest around it, that passes a test or matches a selector.
export function nearest(element: Element, test: string | ElementTest) {
  for (let at = element; at; at = parentOf(at)) if (typeof test === "string" ? at.matches(test) : test(at)) return at;
  return null;
}

export const isInside = (element: Element, around: Element) => nearest(element, (at) => at === around) !== null;
export const areNested = (one: Element, other: Element) => isInside(one, other) || isInside(other, one);
export const commonAncestor = (elements: Element[]) =>
  nearest(elements[0], (at) => elements.every((one) => isInside(one, at)));

export const descendantsOf = remembered((element) => {
  const found = [];
  const visit = (at) => {
    for (const child of nodesIn(at)) {
      if (!isElement(child)) continue;
      found.push(child);
      visit(child);
    }
  };
  visit(element);
  return found;
});

// The elements that an attribute such as aria-controls refers to.
export function referredTo(element: Element, attribute: string) {
  const ids = element.getAttribute(attribute)?.split(/\s+/) ?? [];
  return ids.map((id) => id && element.getRootNode().getElementById?.(id)).filter(Boolean);
}

// Two elements that one template made.
export function areAlike(one: Element, other: Element) {
  if (one.localName !== other.localName) return false;
  if (!one.classList.length || !other.classList.length) return one.classList.length === other.classList.length;
  return one.classList[0] === other.classList[0];
}
