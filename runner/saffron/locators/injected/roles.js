// An element's ARIA role.
import { ROLES } from "./config.js";
import { MARKUP } from "./markup.js";
import { everythingIn, isInside, nearest, parentOf, remembered, startOf } from "./tree.js";

const BY_TAG = {
  article: "article",
  aside: "complementary",
  button: "button",
  caption: "caption",
  dd: "definition",
  details: "group",
  dialog: "dialog",
  dt: "term",
  fieldset: "group",
  figure: "figure",
  form: "form",
  frame: "iframe",
  iframe: "iframe",
  img: "img",
  li: "listitem",
  main: "main",
  menu: "list",
  meter: "meter",
  nav: "navigation",
  ol: "list",
  option: "option",
  output: "status",
  p: "paragraph",
  progress: "progressbar",
  search: "search",
  summary: "button",
  table: "table",
  td: "cell",
  textarea: "textbox",
  tr: "row",
  ul: "list",
};
const BY_TYPE = {
  button: "button",
  checkbox: "checkbox",
  file: "button",
  hidden: "generic",
  image: "button",
  number: "spinbutton",
  radio: "radio",
  range: "slider",
  reset: "button",
  search: "searchbox",
  submit: "button",
};
const SAME_AS = { image: "img", none: "generic", presentation: "generic" };

function implicitRole(element) {
  const tag = element.localName;
  if (tag === "input") return BY_TYPE[element.type] ?? "textbox";
  if (tag === "select") return element.multiple || element.size > 1 ? "listbox" : "combobox";
  if (tag === "a" || tag === "area") return element.hasAttribute("href") ? "link" : "generic";
  if (/^h[1-6]$/.test(tag)) return "heading";
  if (tag === "section") return element.matches("[aria-label], [aria-labelledby]") ? "region" : "generic";
  if (tag === "th") {
    const heads = element.matches("[scope^=col], thead *") || !element.parentElement.querySelector(":scope > td");
    return heads && element.scope !== "row" ? "columnheader" : "rowheader";
  }
  if (tag === "td" && element.matches("thead *")) return "columnheader";
  if (tag === "header" || tag === "footer") {
    if (nearest(element, "article, aside, main, nav, section, dialog, [role=dialog]")) return "generic";
    return tag === "header" ? "banner" : "contentinfo";
  }
  return BY_TAG[tag] ?? "generic";
}

const startsEditing = (element) => element.isContentEditable && !parentOf(element)?.isContentEditable;

export const roleOf = remembered((element) => {
  // A code editor is one field, whatever it is made of.
  if (element.className && element.matches(MARKUP.codeEditor)) return "textbox";
  const given = element.getAttribute("role")?.trim().split(" ")[0];
  const role = (SAME_AS[given] ?? given) || implicitRole(element);
  if (role === "textbox" && parentOf(element) && nearest(parentOf(element), MARKUP.codeEditor)) return "generic";
  const edits = role === "generic" && element.hasAttribute("contenteditable") && startsEditing(element);
  return edits && !nearest(element, MARKUP.codeEditor) ? "textbox" : role;
});

export const hasRole = (element, roles) => roles.includes(roleOf(element));

// Naming every control of a page asks for the same roles hundreds of times.
const sortedOut = remembered(() => new Map());
export function withRole(root, roles) {
  const [all, key] = [everythingIn(root), String(roles)];
  const known = sortedOut(all);
  const fits = (element) => hasRole(element, roles);
  if (!known.has(key)) known.set(key, all.filter(fits));
  return [...known.get(key)];
}

export const isField = (element) => hasRole(element, ROLES.fields);
export const isControl = (element) => hasRole(element, ROLES.controls);
export const isTickable = (element) => hasRole(element, ROLES.tickables);
export const isDialog = (element) => hasRole(element, ROLES.dialogs);
export const isHeading = (element) => roleOf(element) === "heading";
// In a menu, or in the site's header or footer, unless the scope is there too. "The table" is never one of those.
export function isInMargin(element, root) {
  const margin = nearest(element, (at) => hasRole(at, ["navigation", "menu", "banner", "contentinfo"]));
  return margin !== null && !isInside(startOf(root), margin);
}
export const levelOf = (heading) => Number(heading.getAttribute("aria-level") ?? heading.localName[1]) || 2;
