// An element's ARIA role, from aria-query's tables.
import { implicitRoles, roleNames } from "aria-tables";
import { ROLES } from "./config";
import { MARKUP } from "./markup";
import { remembered } from "./cache";
import { everythingIn, startOf } from "./search_area";
import { isInside, nearest, parentOf } from "./tree";

// What the standard gives no role, and a person still takes for one of these.
const LOOKALIKES = [
  ["input[type=hidden]", "generic"],
  ["input[type=file], summary", "button"],
  ["input", "textbox"],
  ["select", "combobox"],
  ["form", "form"],
  ["search", "search"],
  ["iframe, frame", "iframe"],
];
const HAS_LOOKALIKE = LOOKALIKES.map(([selector]) => selector).join();
const LOOKALIKE_TAGS = HAS_LOOKALIKE.split(",").map((selector) => selector.match(/\w+/)[0]);
const SAME_AS: Record<string, string> = { image: "img", none: "generic", presentation: "generic" };

function explicitRole(element: Element) {
  const given = element.getAttribute("role")?.toLowerCase().split(/\s+/) ?? [];
  return given.map((role) => SAME_AS[role] ?? role).find((role) => roleNames.includes(role));
}

// The roles that depend on where an element stands, which the tables say only in prose.
function contextualRole(element: Element) {
  const tag = element.localName;
  if (tag === "th") {
    const heads = element.matches("[scope^=col], thead *") || !element.parentElement.querySelector(":scope > td");
    return heads && element.scope !== "row" ? "columnheader" : "rowheader";
  }
  if (tag === "td" && element.matches("thead *")) return "columnheader";
  if (tag !== "header" && tag !== "footer") return undefined;
  return nearest(element, "article, aside, main, nav, section, dialog, [role=dialog]") ? "generic" : undefined;
}

function implicitRole(element: Element) {
  const fits = ([selector]: string[]) => !selector || element.matches(selector);
  const found =
    implicitRoles[element.localName]?.find(fits) ?? (element.matches(HAS_LOOKALIKE) ? LOOKALIKES.find(fits) : null);
  return found?.[1] ?? "generic";
}

const startsEditing = (element: Element) => element.isContentEditable && !parentOf(element)?.isContentEditable;

export const roleOf = remembered((element) => {
  // A code editor is one field, whatever it is made of.
  if (element.className && element.matches(MARKUP.codeEditor)) return "textbox";
  const role = explicitRole(element) ?? contextualRole(element) ?? implicitRole(element);
  if (role === "textbox" && parentOf(element) && nearest(parentOf(element), MARKUP.codeEditor)) return "generic";
  const edits = role === "generic" && element.hasAttribute("contenteditable") && startsEditing(element);
  return edits && !nearest(element, MARKUP.codeEditor) ? "textbox" : role;
});

export const hasRole = (element: Element, roles: string[]) => roles.includes(roleOf(element));
export const nearestWithRole = (element: Element, ...roles: string[]) => nearest(element, (at) => hasRole(at, roles));

// A quick test by the tag, which spares most elements of a long page the full one.
function mayHave(roles: string[]): ElementTest {
  if (roles.some((role) => ["generic", "textbox", "columnheader", "rowheader"].includes(role))) return () => true;
  const hasOne = (pairs: string[][]) => pairs.some(([, role]) => roles.includes(role));
  const tags = new Set(Object.keys(implicitRoles).filter((tag) => hasOne(implicitRoles[tag])));
  for (const tag of LOOKALIKE_TAGS) tags.add(tag);
  return (element) => tags.has(element.localName) || element.hasAttribute("role");
}

// Naming every control of a page asks for the same roles hundreds of times.
const sortedOut = remembered((_all: Element[]) => new Map());
export function withRole(root: Root, roles: string[]) {
  const [all, key] = [everythingIn(root), String(roles)];
  const known = sortedOut(all);
  const fits = (element) => hasRole(element, roles);
  if (!known.has(key)) known.set(key, all.filter(mayHave(roles)).filter(fits));
  return [...known.get(key)];
}

export const isField = (element: Element) => hasRole(element, ROLES.fields);
export const isControl = (element: Element) => hasRole(element, ROLES.controls);
export const isTickable = (element: Element) => hasRole(element, ROLES.tickables);
export const isDialog = (element: Element) => hasRole(element, ROLES.dialogs);
export const isPopup = (element: Element) => hasRole(element, ["listbox", "menu"]) || element.matches(MARKUP.popup);
export const isHeading = (element: Element) => roleOf(element) === "heading";
// In a menu, or in the site's header or footer, unless the scope is there too. "The table" is never one of those.
export function isInMargin(element: Element, root: Root) {
  const margin = nearestWithRole(element, "menu", ...ROLES.margins);
  return margin !== null && !isInside(startOf(root), margin);
}
export const levelOf = (heading: Element) => Number(heading.getAttribute("aria-level") ?? heading.localName[1]) || 2;
