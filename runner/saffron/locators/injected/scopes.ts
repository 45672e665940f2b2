// What a person might call the rows, cards and regions of a page. The generator tries these as targets and as scopes.
import { accessibleNameOf } from "./accessible_name";
import { BY_ROLE, KINDS, WORDS } from "./config";
import { identifiedTargets } from "./identifiers";
import { piecesOf } from "./names";
import { trimmed } from "./normalize";
import { columnSaying, keyOf, unitAround } from "./records";
import { dialogAround, formNameOf, isTitle, sectionOf } from "./regions";
import { hasRole, isControl, isHeading, nearestWithRole, roleOf } from "./roles";
import { hasWords, wordsOf } from "./text";
import { remembered } from "./cache";
import { isWithin } from "./search_area";
import { ancestorsOf, childrenOf, descendantsOf, isInside, isPageWide, parentOf } from "./tree";

const LONGEST_KEY = 60;
const MOST_KEYS = 3;
const MOST_ANCESTORS = 25;

// "Published 23 minutes ago" is another text a minute later.
export const isSteady = (text: string) => !WORDS.age.test(text);

// A row or card by the text that says which one it is, or else by another that it has.
function* recordTargets(unit: Element, inner: Element | null): Iterable<Proposed> {
  const kind = roleOf(unit) === "row" ? "row" : descendantsOf(unit).some(isHeading) ? "card" : "item";
  const controls = descendantsOf(unit).filter((one) => roleOf(one) === "button");
  const untelling = [inner, ...controls].filter(Boolean).map(wordsOf).filter(hasWords);
  const tells = (text) => hasWords(text) && text.length <= LONGEST_KEY && isSteady(text);
  const key = keyOf(unit);
  if (tells(key) && !(inner && key === wordsOf(inner))) yield { kind, name: trimmed(key) };
  // Beside its key, what has digits in a record is a count, a price or a date.
  const isOtherKey = (text) => tells(text) && /\p{L}{2}/u.test(text) && !/\d/.test(text) && text !== key;
  const others = piecesOf(unit).filter(isOtherKey);
  const leaves = others.filter((text) => ![...untelling, ...others].some((one) => one !== text && text.includes(one)));
  for (const text of leaves.filter((one) => !untelling.includes(one)).slice(0, MOST_KEYS)) {
    const keyColumn = columnSaying(unit, text);
    yield keyColumn ? { kind, name: trimmed(text), keyColumn } : { kind: "around", name: trimmed(text) };
  }
}

function byRole(box: Element, kinds: string[]): Proposed[] {
  const kind = kinds.find((one) => hasRole(box, KINDS[one][0]));
  const name = trimmed(accessibleNameOf(box));
  return kind ? [{ kind }, ...(name ? [{ kind, name }] : [])] : [];
}

const firstTitleIn = remembered((box) => descendantsOf(box).find((one) => isTitle(one) && wordsOf(one)));

// The section that a box is, if it holds `inner`.
function asSection(box: Element, inner: Element): Proposed[] {
  if (hasRole(box, ["group", "region", "radiogroup"]) && accessibleNameOf(box))
    return [{ kind: "section", name: trimmed(accessibleNameOf(box)) }];
  const title = firstTitleIn(box);
  const holds = title && !isInside(inner, title) && isWithin(inner, sectionOf(title));
  return holds ? [{ kind: "section", name: trimmed(wordsOf(title)) }] : [];
}

// What an element that is itself a region or a record may be called, its name first.
export function* boxTargets(box: Element): Iterable<Proposed> {
  const own = byRole(box, [...BY_ROLE.landmarks, ...BY_ROLE.boxes]);
  yield* own.reverse();
  const parts = descendantsOf(box).filter((one) => hasWords(wordsOf(one)));
  if (hasRole(box, ["row", "listitem", "article"]) || (parts.length && unitAround(parts[0]) === box))
    yield* recordTargets(box, null);
  if (!isPageWide(box)) yield* asSection(box, box);
}

function* regionsAround(element: Element): Iterable<Proposed> {
  if (dialogAround(element)) yield { kind: "dialog" };
  if (formNameOf(element)) yield { kind: "form", name: formNameOf(element) };
  for (const around of ancestorsOf(element).slice(0, MOST_ANCESTORS)) {
    if (around === document.body) break;
    yield* byRole(around, BY_ROLE.landmarks);
    if (isPageWide(around)) break;
    yield* asSection(around, element);
  }
}

// The scopes that a person might name for an element, nearest first, and then those that only its markup names.
export function* scopesOf(element: Element): Generator<Proposed> {
  const unit = nearestWithRole(element, "row") ?? unitAround(element);
  const records = unit && unit !== element ? [...recordTargets(unit, element)] : [];
  // A bar of links is no record, and its first link names the others only when nothing else does.
  const isNeighbour = (one) => isControl(one) && roleOf(one) === roleOf(element) && wordsOf(one) === keyOf(unit);
  const isBar =
    records[0]?.kind === "item" &&
    !hasRole(unit, ["listitem", "article"]) &&
    childrenOf(parentOf(element)).some(isNeighbour);
  const [key, ...otherKeys] = records;
  if (key && !isBar) yield key;
  const regions = [...regionsAround(element)].filter(({ name }) => isSteady(name ?? ""));
  // A region that holds one record today holds two tomorrow.
  const isListed = key && !isBar && hasRole(unit, ["row", "listitem", "article"]);
  if (isListed) yield* otherKeys;
  yield* regions;
  if (!isListed) yield* isBar ? records : otherKeys;
  if (key) yield* regions.map((within) => ({ ...key, within }));
  for (const around of ancestorsOf(element).slice(0, MOST_ANCESTORS))
    if (!isPageWide(around)) yield* identifiedTargets(around);
}
