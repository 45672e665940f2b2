// From a target's meaning to its elements. The recorder and replay both come through here.

import { accessibleNameOf } from "./accessible_name";
import { STRATEGIES } from "./config";
import { contentOf, findErrors, findHeadings, findMessages, findTexts, findValues, termLengths } from "./contents";
import { clickEffectOf, findClosers, findControls, findSubmitters, isPlainlyOther, namesakes } from "./controls";
import { bestNameOf, faceOf } from "./names";
import { folded, hasOtherSign, trimmed } from "./normalize";
import { saying } from "./own_text";
import { findAround, findCells, findUnits, widestRecord } from "./records";
import { findBoxes, findFrames, formNameOf, overflowOf } from "./regions";
import { isControl, isField, roleOf, withRole } from "./roles";
import { innermostWith, patternOf } from "./text";
import { bestGroup, dropExtent, innermost, spanning, startOf, unique } from "./search_area";
import { isElement, nearest } from "./tree";
import { isBehind, isSeen } from "./visibility";
import { findDays } from "./widgets/calendar";
import { isEditor, toolbarOf } from "./widgets/editor";
import { findFilters } from "./widgets/filter";
import { chooserType, isSuggested, optionsCalled, optionsOf, popupOf } from "./widgets/select";
import { headersCalled, sorterOf } from "./widgets/table";
import { findUploads } from "./widgets/upload";

function* findColumns(root: Root, query: Query) {
  const headers = withRole(root, ["columnheader"]).filter(isSeen);
  for (const found of query.name ? headersCalled(headers, query.name) : [headers])
    yield query.purpose === "act" ? found.map(sorterOf) : found;
}

function* findSuggestions(root: Root, query: Query) {
  // An absence is read widely, so there every option counts.
  const isOffered = query.purpose === "none" ? () => true : isSuggested;
  for (const options of findControls(root, { ...query, kind: "option" })) yield options.filter(isOffered);
  if (query.name) yield saying(root, query.name).filter(isSuggested);
}

function* findOptions(root: Root, query: Query) {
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

export const asNamesake = (element: Element) => ({ role: roleOf(element), name: trimmed(bestNameOf(element)) });

function narrowing(query: Query) {
  const tests = [];
  if (query.role) tests.push((element) => roleOf(element) === query.role);
  if (query.name && query.purpose !== "none" && ["control", "heading"].includes(query.strategy))
    tests.push((element) => !hasOtherSign(query.name, bestNameOf(element)));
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
function theOne(found: Element[], query: Query) {
  const only = (test) => (found.some(test) ? found.filter(test) : found);
  if (found.length > 1) found = only((element) => !isBehind(element));
  if (found.length > 1 && query.strategy !== "control") return found;
  if (found.length > 1 && query.form) found = only((element) => formNameOf(element) !== "");
  if (found.length > 1 && query.name)
    found = only((element) => [faceOf(element), accessibleNameOf(element)].map(trimmed).includes(query.name));
  // An open list has the name of the field that it belongs to.
  if (found.length > 1) found = only((element) => roleOf(element) !== "listbox");
  return unique(found.map(clickEffectOf)).length === 1 ? found.slice(0, 1) : found;
}

function absent(root: Root, query: Query, groups: Groups) {
  if (!query.name || !["control", "heading"].includes(query.strategy)) return innermost([...groups].flat());
  const keyOf = ({ role, name }) => `${role} ${folded(name).replace(/\d+/g, "0")}`;
  const known = (query.besides ?? []).map(keyOf);
  const isKnown = (element) => known.includes(keyOf(asNamesake(element))) && isPlainlyOther(element, query);
  return namesakes(root, query).filter((element) => !isKnown(element));
}

// The purposes are described in locators/query.py. `doubt` hears why the page cannot be read with certainty.
export function find(root: Root, asked: Query, doubt: Doubt = () => {}) {
  if (!startOf(root)) return [];
  const query = { ...asked, strategy: STRATEGIES[asked.kind] };
  const scope = query.purpose === "none" ? askedAs.get(root) : undefined;
  if (!scope?.name || !isElement(root)) return search(root, query, doubt);
  // An absence must hold for the widest reading of its scope.
  if (scope.strategy === "unit") return search(widestRecord(root, scope), query, doubt);
  return [root, ...(scope.kind === "section" ? overflowOf(root) : [])].flatMap((part) => search(part, query, doubt));
}

function search(root: Root, query: Query, doubt: Doubt) {
  const groups = SEARCHES[query.strategy](root, query, doubt);
  const fits = narrowing(query);
  let found = [];
  if (query.purpose === "rivals") return innermost([...groups].flat().filter(fits));
  if (query.purpose === "none" && (query.name || query.text)) found = absent(root, query, groups).filter(fits);
  else found = bestGroup(groups.map((group) => group.filter(fits)));
  if (query.nth !== undefined) found = [found.at(query.nth)].filter(Boolean);
  else if (query.purpose !== "all" && query.purpose !== "none") found = theOne(found, query);
  for (const element of found) {
    askedAs.set(element, query);
    if (query.strategy !== "value") termLengths.delete(element);
    if (!["box", "unit", "around"].includes(query.strategy)) dropExtent(element);
  }
  return query.purpose === "scope" ? asScope(found, query, doubt) : found;
}

function asScope(found: Element[], query: Query, doubt: Doubt) {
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
export const controlAround = (element: Element) =>
  nearest(element, (at) => isControl(at) || isField(at) || (at.nodeName === "LABEL" && at.control));
