// From a target's meaning to its elements. The recorder and replay both come through here.

import { accessibleNameOf } from "./accessible_name.js";
import { ROLES, STRATEGIES } from "./config.js";
import { contentOf, findErrors, findHeadings, findMessages, findTexts, findValues, termLengths } from "./contents.js";
import { errandOf, findClosers, findControls, findSubmitters, isPlainlyOther, namesakes } from "./controls.js";
import { bestNameOf, faceOf } from "./names.js";
import { folded, trimmed } from "./normalize.js";
import { saying } from "./own_text.js";
import { findAround, findCells, findUnits, widestRecord } from "./records.js";
import { findBoxes, findFrames, formNameOf, overflowOf } from "./regions.js";
import { hasRole, roleOf, withRole } from "./roles.js";
import { innermostWith, patternOf } from "./text.js";
import { dropExtent, innermost, isElement, nearest, spanning, startOf, unique } from "./tree.js";
import { isBehind, isSeen } from "./visibility.js";
import { findDays } from "./widgets/calendar.js";
import { isEditor, toolbarOf } from "./widgets/editor.js";
import { findFilters } from "./widgets/filter.js";
import { chooserType, isSuggested, optionsCalled, optionsOf, popupOf } from "./widgets/select.js";
import { headersCalled, sorterOf } from "./widgets/table.js";
import { findUploads } from "./widgets/upload.js";

/** @param {Root} root @param {Query} query */
function* findColumns(root, query) {
  const headers = withRole(root, ["columnheader"]).filter(isSeen);
  for (const found of query.name ? headersCalled(headers, query.name) : [headers])
    yield query.purpose === "act" ? found.map(sorterOf) : found;
}

/** @param {Root} root @param {Query} query */
function* findSuggestions(root, query) {
  // An absence is read widely, so there every option counts.
  const isOffered = query.purpose === "none" ? () => true : isSuggested;
  for (const options of findControls(root, { ...query, kind: "option" })) yield options.filter(isOffered);
  if (query.name) yield saying(root, query.name).filter(isSuggested);
}

/** @param {Root} root @param {Query} query */
function* findOptions(root, query) {
  if (query.kind === "suggestion") return yield* findSuggestions(root, query);
  if (!isElement(root) || !chooserType(root)) return yield* findControls(root, query);
  yield* query.name ? optionsCalled(root, query.name) : [optionsOf(root)];
}

// One search for each strategy in saffron_schema/target_kinds.py.
const SEARCHES = {
  around: findAround,
  box: findBoxes,
  cell: findCells,
  closer: findClosers,
  column: findColumns,
  control: (root, query) => (query.kind === "filter" ? findFilters : findControls)(root, query),
  day: findDays,
  error: findErrors,
  frame: findFrames,
  heading: findHeadings,
  message: findMessages,
  option: findOptions,
  submitter: findSubmitters,
  text: findTexts,
  unit: findUnits,
  upload: findUploads,
  value: findValues,
};

// What an element was last found as, which says how to read it.
export const askedAs = new WeakMap();

/** @param {Element} element */
export const asNamesake = (element) => ({ role: roleOf(element), name: trimmed(bestNameOf(element)) });

/** @param {Query} query */
function narrowing(query) {
  const tests = [];
  if (query.role) tests.push((element) => roleOf(element) === query.role);
  if (query.form) tests.push((element) => ["", folded(query.form)].includes(folded(formNameOf(element))));
  if (query.hasText) {
    const pattern = patternOf(query.hasText);
    tests.push((element) =>
      query.match === "exact" ? innermostWith(element, pattern).length : pattern.test(contentOf(element, query)),
    );
  }
  return (element) => tests.every((test) => test(element));
}

// Of several, the one that a person would take: in front, spelled just so, or any of a set of twins.
/** @param {Element[]} found @param {Query} query */
function theOne(found, query) {
  const only = (test) => (found.some(test) ? found.filter(test) : found);
  if (found.length > 1) found = only((element) => !isBehind(element));
  if (found.length > 1 && query.strategy !== "control") return found;
  if (found.length > 1 && query.form) found = only((element) => formNameOf(element) !== "");
  if (found.length > 1 && query.name)
    found = only((element) => [faceOf(element), accessibleNameOf(element)].map(trimmed).includes(query.name));
  // An open list has the name of the field that it belongs to.
  if (found.length > 1) found = only((element) => roleOf(element) !== "listbox");
  return unique(found.map(errandOf)).length === 1 ? found.slice(0, 1) : found;
}

/** @param {Root} root @param {Query} query @param {Groups} groups */
function absent(root, query, groups) {
  if (!query.name || !["control", "heading"].includes(query.strategy)) return innermost([...groups].flat());
  const known = (query.besides ?? []).map(({ role, name }) => `${role} ${folded(name).replace(/\d+/g, "0")}`);
  const isKnown = (element) => {
    const { role, name } = asNamesake(element);
    return known.includes(`${role} ${folded(name).replace(/\d+/g, "0")}`) && isPlainlyOther(element, query);
  };
  return namesakes(root, query).filter((element) => !isKnown(element));
}

// The purposes are described in locators/query.py. `doubt` hears why the page cannot be read with certainty.
/** @param {Root} root @param {Query} asked @param {Doubt} doubt */
export function find(root, asked, doubt = () => {}) {
  if (!startOf(root)) return [];
  const query = { ...asked, strategy: STRATEGIES[asked.kind] };
  const scope = query.purpose === "none" ? askedAs.get(root) : undefined;
  if (!scope?.name || !isElement(root)) return search(root, query, doubt);
  // An absence must hold for the widest reading of its scope.
  const widest =
    scope.strategy === "unit"
      ? [widestRecord(root, scope)]
      : scope.kind === "section"
        ? [root, ...overflowOf(root)]
        : [root];
  return widest.flatMap((part) => search(part, query, doubt));
}

/** @param {Root} root @param {Query} query @param {Doubt} doubt */
function search(root, query, doubt) {
  const groups = SEARCHES[query.strategy](root, query, doubt);
  const fits = narrowing(query);
  let found = [];
  if (query.purpose === "rivals") return innermost([...groups].flat().filter(fits));
  if (query.purpose === "none" && (query.name || query.text)) found = absent(root, query, groups).filter(fits);
  else found = groups.map((group) => group.filter(fits)).find((group) => group.length) ?? [];
  if (query.nth !== undefined) found = [found.at(query.nth)].filter(Boolean);
  else if (query.purpose !== "all" && query.purpose !== "none") found = theOne(found, query);
  for (const element of found) {
    askedAs.set(element, query);
    if (query.strategy !== "value") termLengths.delete(element);
    if (!["box", "unit", "around"].includes(query.strategy)) dropExtent(element);
  }
  return query.purpose === "scope" ? asScope(found, query, doubt) : found;
}

/** @param {Element[]} found @param {Query} query @param {Doubt} doubt */
function asScope(found, query, doubt) {
  if (found.length > 1 && !query.mayBeSeveral) {
    doubt(`${found.length} elements fit ${query.said}, and exactly one must`);
    return [];
  }
  // What is "in" a dropdown is in its open list.
  // What is "in" an editor may be in its toolbar.
  const annexOf = (one) => (isEditor(one) ? toolbarOf(one) : chooserType(one) === "popup" ? popupOf(one) : null);
  return found.map((one) => (annexOf(one) ? spanning(one, [one, annexOf(one)]) : one));
}

// The control that a click on this element goes to.
/** @param {Element} element */
export const controlAround = (element) =>
  nearest(
    element,
    (at) => hasRole(at, [...ROLES.controls, ...ROLES.fields]) || Boolean(at.nodeName === "LABEL" && at.control),
  );
