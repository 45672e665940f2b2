// The fields that narrow a list down. A form on the same page often has fields of the same names.
import { accessibleNameOf } from "../accessible_name";
import { ROLES, WORDS } from "../config";
import { findControls, isVisible } from "../controls";
import { allNamesOf } from "../names";
import { isHeading, withRole } from "../roles";
import { wordsOf } from "../text";
import { bestGroup } from "../search_area";
import { ancestorsOf, childrenOf, isPageWide, nearest } from "../tree";
import { cellUnder, headersCalled } from "./table";

// In a column's header, or under it in a second row of the table's head.
function columnFilters(root: Root, name: string) {
  const headers = bestGroup(headersCalled(withRole(root, ["columnheader"]), name));
  return headers.flatMap((header) => {
    const next = nearest(header, "tr, [role=row]")?.nextElementSibling;
    const holdsOnlyFields = next && (next.matches("thead *") || /filter/i.test(next.className));
    const cells = [header, holdsOnlyFields && cellUnder(header, next)].filter(Boolean);
    return cells.flatMap((cell) => withRole(cell, ROLES.fields)).filter((field) => isVisible(field));
  });
}

// Whether the field, or a box around it, speaks of filtering in its name, its title, its button or its markup.
function saysItFilters(field: Element) {
  const boxes = [field, ...ancestorsOf(field).slice(0, 5)].filter((box) => !isPageWide(box));
  const texts = boxes.flatMap((box) => [
    ...["id", "class", "name", "role"].map((attribute) => box.getAttribute(attribute) ?? ""),
    box.localName,
    accessibleNameOf(box),
    ...childrenOf(box).filter(isHeading).map(wordsOf),
  ]);
  const buttons = field.form ? withRole(field.form, ["button"]).flatMap(allNamesOf) : [];
  return [...texts, ...buttons].some((text) => WORDS.filter.test(text));
}

export function* findFilters(root: Root, query: Query) {
  if (query.name) yield columnFilters(root, query.name);
  const groups = ["dropdown", "field"].flatMap((kind) => [...findControls(root, { ...query, kind })]);
  for (const fields of groups) yield fields.filter(saysItFilters);
  // A field that no form submits, and that has no button of its own, can only act on the page at once.
  const standsAlone = (field) =>
    !field.form &&
    !nearest(field, "dialog, [role=dialog], fieldset") &&
    !field.parentElement.closest("label, div, p, body").querySelector(":scope > button");
  for (const fields of query.name ? groups : [])
    yield fields.filter((field) => standsAlone(field) || submitsAtOnce(field));
}

const submitsAtOnce = (field: Element) => field.form?.method === "get" && !withRole(field.form, ["button"]).length;
