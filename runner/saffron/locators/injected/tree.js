// The page as it is drawn: through open shadow roots and slots.
/** @type {Map<unknown, unknown>[]} */
const caches = [];

// A function of one element or text, worked out once for each query.
/** @template Value @template [Key=Element] @param {(key: Key) => Value} read @returns {(key: Key) => Value} */
export function remembered(read) {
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
/** @param {Node} node @returns {Element | null} */
export const parentOf = (node) => node.assignedSlot ?? node.parentElement ?? node.parentNode?.host ?? null;
/** @param {Node} node @returns {node is Element} */
export const isElement = (node) => node.nodeType === Node.ELEMENT_NODE;
/** @param {Element} element */
export const isPageWide = (element) => element.matches("html, body, main, [role=main]");
export const isLarge = remembered((element) => element.getElementsByTagName("*").length > 4000);
/** @template Item @param {Iterable<Item>} all */
export const unique = (all) => [...new Set(all)];

/** @param {Element} element @returns {Iterable<Node>} */
export function nodesIn(element) {
  if (element.shadowRoot) return element.shadowRoot.childNodes;
  if (element.nodeName === "SLOT" && element.assignedNodes().length) return element.assignedNodes();
  if (element.nodeName === "DETAILS" && !element.open) return element.querySelectorAll(":scope > summary");
  return element.childNodes;
}

/** @param {Element} element */
export const childrenOf = (element) => [...nodesIn(element)].filter(isElement);

// From its parent outwards.
/** @param {Element} element @returns {Element[]} */
export function ancestorsOf(element) {
  const found = [];
  for (let at = parentOf(element); at; at = parentOf(at)) found.push(at);
  return found;
}

// The element itself, or the nearest around it, that passes a test or matches a selector.
/** @param {Element} element @param {string | ElementTest} test */
export function nearest(element, test) {
  for (let at = element; at; at = parentOf(at)) if (typeof test === "string" ? at.matches(test) : test(at)) return at;
  return null;
}

/** @param {Element} element @param {Element} around */
export const isInside = (element, around) => nearest(element, (at) => at === around) !== null;
/** @param {Element[]} elements */
export const commonAncestor = (elements) => nearest(elements[0], (at) => elements.every((one) => isInside(one, at)));

// Some things have no element of their own, such as a heading with what follows it. One of their parts stands for them.
const extents = new WeakMap();
/** @param {Element} element @returns {Element[]} */
export const partsOf = (element) => extents.get(element) ?? [element];
/** @param {Element} element @param {Element[]} parts */
export const spanning = (element, parts) => (extents.set(element, parts), element);
/** @param {Root} root */
export const startOf = (root) => (isElement(root) ? root : (root.body ?? root.documentElement));

/** @param {Element} element */
export function dropExtent(element) {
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
/** @param {Root} root @returns {Element[]} */
export function everythingIn(root) {
  const start = startOf(root);
  if (!start) return [];
  const parts = partsOf(start);
  return parts.length === 1 && parts[0] === start
    ? descendantsOf(start)
    : parts.flatMap((one) => [one, ...descendantsOf(one)]);
}

/** @param {Root} root @param {string} selector */
export const select = (root, selector) => everythingIn(root).filter((element) => element.matches(selector));

// A menu item and the link in it are one thing.
/** @param {Element[]} elements */
export function innermost(elements) {
  if (elements.length < 2) return elements;
  const around = new Set(elements.flatMap(ancestorsOf));
  return unique(elements).filter((element) => !around.has(element));
}

/** @param {Element[]} elements */
export function outermost(elements) {
  const all = new Set(elements);
  return [...all].filter((element) => !ancestorsOf(element).some((at) => all.has(at)));
}

// The elements that an attribute such as aria-controls refers to.
/** @param {Element} element @param {string} attribute */
export function referredTo(element, attribute) {
  const ids = element.getAttribute(attribute)?.split(/\s+/) ?? [];
  return ids.map((id) => id && element.getRootNode().getElementById?.(id)).filter(Boolean);
}

/** @param {Element} one @param {Element} other */
export const comesBefore = (one, other) =>
  Boolean(one.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING);

// Two elements that one template made.
/** @param {Element} one @param {Element} other */
export function areAlike(one, other) {
  if (one.localName !== other.localName) return false;
  if (!one.classList.length || !other.classList.length) return one.classList.length === other.classList.length;
  return one.classList[0] === other.classList[0];
}
