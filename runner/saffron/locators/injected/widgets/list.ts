// Lists, marked up as such or made of boxes that are alike.
import { classSays, MARKUP } from "../markup";
import { hasRole, isControl, isField, isHeading, roleOf } from "../roles";
import { wordsOf } from "../text";
import { outermost, partsOf } from "../search_area";
import { areAlike, childrenOf, descendantsOf } from "../tree";
import { isSeen } from "../visibility";
import { isTotalRow, rowsIn, saysNothingIsThere } from "./table";

const ITEMS = ["listitem", "article", "option", "treeitem"];
const isTrimming = (element: Element) =>
  isHeading(element) ||
  isField(element) ||
  element.matches(
    `hr, br, nav, form, header, footer, legend, summary, button, [role=toolbar], .divider, ${MARKUP.pagination}`,
  );
const hasContent = (element: Element) =>
  isSeen(element) &&
  (wordsOf(element) || [element, ...descendantsOf(element)].some((one) => one.matches("img, input")));
const entries = (elements: Element[]) => elements.filter((one) => !isTrimming(one) && hasContent(one));
const isEmptyNotice = (element: Element) =>
  (classSays(element, "empty") && !descendantsOf(element).some(isControl)) || saysNothingIsThere(element);

function withoutNotice(items: Element[]) {
  const isNotice = items.length === 1 && isEmptyNotice(items[0]);
  return isNotice === null ? null : isNotice ? [] : items;
}

// Stripes and states give the items of one template different classes.
function haveOneShape(one: Element, other: Element) {
  const [parts, others] = [childrenOf(one), childrenOf(other)];
  const isAsLong = one.localName === other.localName && parts.length > 0 && parts.length === others.length;
  return isAsLong && parts.every((part, at) => areAlike(part, others[at]));
}

// Its items, or null when there is no telling what they are: such a list is never read as empty.
export function itemsOf(list: Element) {
  const parts = partsOf(list);
  const children = entries(parts.length > 1 ? parts : childrenOf(list));
  if (roleOf(list) === "list" || hasRole(list, ["listbox", "feed", "tree"])) {
    const marked = outermost(descendantsOf(list).filter((one) => hasRole(one, ITEMS) && isSeen(one)));
    if (marked.length) return withoutNotice(marked);
  }
  if (!children.length) {
    const rest = childrenOf(list).filter((one) => isControl(one) && isSeen(one));
    if (rest.length > 1) return rest;
    return wordsOf(list) && !childrenOf(list).some(wordsOf) && !isEmptyNotice(list) ? null : [];
  }
  if (children.length === 1) return itemsOfOnly(children[0]);
  const groups = children.map((one) => children.filter((other) => areAlike(one, other) || haveOneShape(one, other)));
  const largest = groups.reduce((one, other) => (other.length > one.length ? other : one));
  if (largest.length > 1) return largest;
  // Unlike children, such as a line of help and the list proper.
  const inner = children.map(markedItemsIn).filter((items) => items.length);
  return inner.length === 1 ? withoutNotice(inner[0]) : children.some(isEmptyNotice) && !inner.length ? [] : null;
}

function markedItemsIn(element: Element) {
  const rows = rowsIn(element).filter((row) => !isTotalRow(row));
  if (rows.length) return rows;
  const paging = descendantsOf(element).filter((one) => one.matches(`nav, ${MARKUP.pagination}`));
  const all = [element, ...descendantsOf(element)].filter((one) => hasRole(one, ITEMS) && isSeen(one));
  return outermost(all).filter((item) => !paging.some((nav) => nav.contains(item)));
}

// An only child is the one item, unless it merely wraps the items.
function itemsOfOnly(child: Element) {
  if (isEmptyNotice(child)) return [];
  if (hasRole(child, ITEMS)) return withoutNotice([child]);
  if (hasRole(child, ["table", "grid"])) return rowsIn(child).filter((row) => !isTotalRow(row));
  if (hasRole(child, ["list", "listbox", "feed", "tree"])) return itemsOf(child);
  const inner = entries(childrenOf(child));
  const repeats =
    inner.length > 1 && inner.every((one) => areAlike(one, inner[0]) && (one.classList.length || hasRole(one, ITEMS)));
  if (repeats) return inner;
  const deeper = inner.length === 1 ? itemsOfOnly(inner[0]) : withoutNotice([child]);
  return deeper?.length === 1 ? [child] : deeper;
}
