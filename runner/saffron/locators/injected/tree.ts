// The page as it is drawn: through open shadow roots and slots.
const caches: Map<unknown, unknown>[] = [];

// A function of one element or text, worked out once for each query.
export function remembered<Value, Key = Element>(read: (key: Key) => Value): (key: Key) => Value {
  const cache = new Map();
  caches.push(cache);
  return (element) => {
    if (!cache.has(element)) cache.set(element, read(element));
    return cache.get(element);
  };
}

export function forget() {
  for (const cache of caches) cache.clear();
}

export const styleOf = remembered((element) => getComputedStyle(element));
export const boxOf = remembered((element) => element.getBoundingClientRect());
export const parentOf = (node: Node): Element | null =>
  node.assignedSlot ?? node.parentElement ?? node.parentNode?.host ?? null;
export const isElement = (node: Node): node is Element => node.nodeType === Node.ELEMENT_NODE;
export const isPageWide = (element: Element) => element.matches("html, body, main, [role=main]");
export const isLarge = remembered((element) => element.getElementsByTagName("*").length > 4000);
export const unique = <Item>(all: Iterable<Item>) => [...new Set(all)];

export function nodesIn(element: Element): Iterable<Node> {
  if (element.shadowRoot) return element.shadowRoot.childNodes;
  if (element.nodeName === "SLOT" && element.assignedNodes().length) return element.assignedNodes();
  if (element.nodeName === "DETAILS" && !element.open) return element.querySelectorAll(":scope > summary");
  return element.childNodes;
}

export const childrenOf = (element: Element) => [...nodesIn(element)].filter(isElement);

// From its parent outwards.
export function ancestorsOf(element: Element): Element[] {
  const found = [];
  for (let at = parentOf(element); at; at = parentOf(at)) found.push(at);
  return found;
}

// The element itself, or the nearest around it, that passes a test or matches a selector.
export function nearest(element: Element, test: string | ElementTest) {
  for (let at = element; at; at = parentOf(at)) if (typeof test === "string" ? at.matches(test) : test(at)) return at;
  return null;
}

export const isInside = (element: Element, around: Element) => nearest(element, (at) => at === around) !== null;
export const commonAncestor = (elements: Element[]) =>
  nearest(elements[0], (at) => elements.every((one) => isInside(one, at)));

// Some things have no element of their own, such as a heading with what follows it. One of their parts stands for them.
const extents = new WeakMap();
export const partsOf = (element: Element): Element[] => extents.get(element) ?? [element];
export const spanning = (element: Element, parts: Element[]) => (extents.set(element, parts), element);
export const startOf = (root: Root) => (isElement(root) ? root : (root.body ?? root.documentElement));

export function dropExtent(element: Element) {
  extents.delete(element);
}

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

// Every element in a scope, in the order of the page.
export function everythingIn(root: Root): Element[] {
  const start = startOf(root);
  if (!start) return [];
  const parts = partsOf(start);
  return parts.length === 1 && parts[0] === start
    ? descendantsOf(start)
    : parts.flatMap((one) => [one, ...descendantsOf(one)]);
}

export const select = (root: Root, selector: string) =>
  everythingIn(root).filter((element) => element.matches(selector));

// A menu item and the link in it are one thing.
export function innermost(elements: Element[]) {
  if (elements.length < 2) return elements;
  const around = new Set(elements.flatMap(ancestorsOf));
  return unique(elements).filter((element) => !around.has(element));
}

export function outermost(elements: Element[]) {
  const all = new Set(elements);
  return [...all].filter((element) => !ancestorsOf(element).some((at) => all.has(at)));
}

// The elements that an attribute such as aria-controls refers to.
export function referredTo(element: Element, attribute: string) {
  const ids = element.getAttribute(attribute)?.split(/\s+/) ?? [];
  return ids.map((id) => id && element.getRootNode().getElementById?.(id)).filter(Boolean);
}

export const comesBefore = (one: Element, other: Element) =>
  Boolean(one.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING);

// Two elements that one template made.
export function areAlike(one: Element, other: Element) {
  if (one.localName !== other.localName) return false;
  if (!one.classList.length || !other.classList.length) return one.classList.length === other.classList.length;
  return one.classList[0] === other.classList[0];
}
