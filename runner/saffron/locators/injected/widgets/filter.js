// The fields that narrow a list down. A form on the same page often has fields of the same names.
import { accessibleNameOf } from "../accessible_name.js";
import { ROLES, WORDS } from "../config.js";
import { findControls, isVisible } from "../controls.js";
import { allNamesOf } from "../names.js";
import { isHeading, withRole } from "../roles.js";
import { wordsOf } from "../text.js";
import { ancestorsOf, childrenOf, isPageWide, nearest } from "../tree.js";
import { cellUnder, headersCalled } from "./table.js";

// In a column's header, or under it in a second row of the table's head.
/** @param {Root} root @param {string} name */
function columnFilters(root, name) {
  const headers = headersCalled(withRole(root, ["columnheader"]), name).find((found) => found.length) ?? [];
  return headers.flatMap((header) => {
    const next = nearest(header, "tr, [role=row]")?.nextElementSibling;
    const holdsOnlyFields = next && (next.matches("thead *") || /filter/i.test(next.className));
    const cells = [header, holdsOnlyFields && cellUnder(header, next)].filter(Boolean);
    return cells.flatMap((cell) => withRole(cell, ROLES.fields)).filter((field) => isVisible(field));
  });
}

// Whether the field, or a box around it, speaks of filtering in its name, its title, its button or its markup.
/** @param {Element} field */
function saysItFilters(field) {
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

/** @param {Root} root @param {Query} query */
export function* findFilters(root, query) {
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

/** @param {Element} field */
const submitsAtOnce = (field) => field.form?.method === "get" && !withRole(field.form, ["button"]).length;
