// An element's ARIA role, from aria-query's tables.
import { implicitRoles, roleNames } from "aria-tables";
import { ROLES } from "./config.js";
import { MARKUP } from "./markup.js";
import { everythingIn, isInside, nearest, parentOf, remembered, startOf } from "./tree.js";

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
/** @type {Record<string, string>} */
const SAME_AS = { image: "img", none: "generic", presentation: "generic" };

/** @param {Element} element */
function explicitRole(element) {
  const given = element.getAttribute("role")?.toLowerCase().split(/\s+/) ?? [];
  return given.map((role) => SAME_AS[role] ?? role).find((role) => roleNames.includes(role));
}

// The roles that depend on where an element stands, which the tables say only in prose.
/** @param {Element} element */
function contextualRole(element) {
  const tag = element.localName;
  if (tag === "th") {
    const heads = element.matches("[scope^=col], thead *") || !element.parentElement.querySelector(":scope > td");
    return heads && element.scope !== "row" ? "columnheader" : "rowheader";
  }
  if (tag === "td" && element.matches("thead *")) return "columnheader";
  if (tag !== "header" && tag !== "footer") return undefined;
  return nearest(element, "article, aside, main, nav, section, dialog, [role=dialog]") ? "generic" : undefined;
}

/** @param {Element} element */
function implicitRole(element) {
  const fits = (/** @type {string[]} */ [selector]) => !selector || element.matches(selector);
  const found =
    implicitRoles[element.localName]?.find(fits) ?? (element.matches(HAS_LOOKALIKE) ? LOOKALIKES.find(fits) : null);
  return found?.[1] ?? "generic";
}

/** @param {Element} element */
const startsEditing = (element) => element.isContentEditable && !parentOf(element)?.isContentEditable;

export const roleOf = remembered((element) => {
  // A code editor is one field, whatever it is made of.
  if (element.className && element.matches(MARKUP.codeEditor)) return "textbox";
  const role = explicitRole(element) ?? contextualRole(element) ?? implicitRole(element);
  if (role === "textbox" && parentOf(element) && nearest(parentOf(element), MARKUP.codeEditor)) return "generic";
  const edits = role === "generic" && element.hasAttribute("contenteditable") && startsEditing(element);
  return edits && !nearest(element, MARKUP.codeEditor) ? "textbox" : role;
});

/** @param {Element} element @param {string[]} roles */
export const hasRole = (element, roles) => roles.includes(roleOf(element));

// A quick test by the tag, which spares most elements of a long page the full one.
/** @param {string[]} roles @returns {ElementTest} */
function mayHave(roles) {
  if (roles.some((role) => ["generic", "textbox", "columnheader", "rowheader"].includes(role))) return () => true;
  const hasOne = (/** @type {string[][]} */ pairs) => pairs.some(([, role]) => roles.includes(role));
  const tags = new Set(Object.keys(implicitRoles).filter((tag) => hasOne(implicitRoles[tag])));
  for (const tag of LOOKALIKE_TAGS) tags.add(tag);
  return (element) => tags.has(element.localName) || element.hasAttribute("role");
}

// Naming every control of a page asks for the same roles hundreds of times.
const sortedOut = remembered((/** @type {Element[]} */ _all) => new Map());
/** @param {Root} root @param {string[]} roles */
export function withRole(root, roles) {
  const [all, key] = [everythingIn(root), String(roles)];
  const known = sortedOut(all);
  const fits = (element) => hasRole(element, roles);
  if (!known.has(key)) known.set(key, all.filter(mayHave(roles)).filter(fits));
  return [...known.get(key)];
}

/** @param {Element} element */
export const isField = (element) => hasRole(element, ROLES.fields);
/** @param {Element} element */
export const isControl = (element) => hasRole(element, ROLES.controls);
/** @param {Element} element */
export const isTickable = (element) => hasRole(element, ROLES.tickables);
/** @param {Element} element */
export const isDialog = (element) => hasRole(element, ROLES.dialogs);
/** @param {Element} element */
export const isHeading = (element) => roleOf(element) === "heading";
// In a menu, or in the site's header or footer, unless the scope is there too. "The table" is never one of those.
/** @param {Element} element @param {Root} root */
export function isInMargin(element, root) {
  const margin = nearest(element, (at) => hasRole(at, ["navigation", "menu", "banner", "contentinfo"]));
  return margin !== null && !isInside(startOf(root), margin);
}
/** @param {Element} heading */
export const levelOf = (heading) => Number(heading.getAttribute("aria-level") ?? heading.localName[1]) || 2;
