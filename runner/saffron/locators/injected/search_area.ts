// The elements that a search looks at, and the ways to thin out what it finds.
import { ancestorsOf, descendantsOf, isElement, isInside } from "./tree";

// Some things have no element of their own, such as a heading with what follows it. One of their parts stands for them.
const extents = new WeakMap();
export const partsOf = (element: Element): Element[] => extents.get(element) ?? [element];
export const spanning = (element: Element, parts: Element[]) => (extents.set(element, parts), element);
export const isWithin = (element: Element, whole: Element) => partsOf(whole).some((part) => isInside(element, part));
export const dropExtent = (element: Element) => extents.delete(element);
export const startOf = (root: Root) => (isElement(root) ? root : (root.body ?? root.documentElement));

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

export const unique = <Item>(all: Iterable<Item>) => [...new Set(all)];

export const bestGroup = (groups: Groups) => Iterator.from(groups).find((group) => group.length) ?? [];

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
