// Which widget an element is. Each has a module here that reads it, and one in replay/widgets/ that sets it.

import { accessibleNameOf } from "../accessible_name";
import { WORDS } from "../config";
import { nearestWithRole, roleOf, withRole } from "../roles";
import { plain } from "../text";
import { tickOf } from "./checkbox";
import { codeBoxesOf } from "./code";
import { editorTextOf, isEditor } from "./editor";
import { chooserType } from "./select";

const PARTS = ["year", "month", "day"];

// A date field may be a group with a part each for the year, the month and the day.
export function datePartsOf(element: Element) {
  const parts = roleOf(element) === "group" ? withRole(element, ["spinbutton"]) : [];
  const named = PARTS.map((name) => parts.find((part) => WORDS[name].test(accessibleNameOf(part))));
  return named.every(Boolean) ? named : null;
}

export function isDatePart(element: Element) {
  const group = roleOf(element) === "spinbutton" && nearestWithRole(element, "group");
  return Boolean(group && datePartsOf(group)?.includes(element));
}

export function widgetOf(element: Element) {
  const type = element.nodeName === "INPUT" ? element.type : null;
  if (type === "file" || type === "date") return type;
  if (tickOf(element) !== null) return "tick";
  if (roleOf(element) === "slider") return "slider";
  if (datePartsOf(element)) return "dateParts";
  if (isEditor(element)) return "editor";
  if (type === null && codeBoxesOf(element).length) return "text";
  return chooserType(element) ?? (element.matches("input, textarea") && roleOf(element) !== "button" ? "text" : null);
}

// What a field holds, or null for what is no field.
export function fieldValueOf(element: Element) {
  if (element.matches("input, select, textarea")) return element.value;
  if (isEditor(element) || element.isContentEditable) return editorTextOf(element);
  const boxes = codeBoxesOf(element);
  if (boxes.length) return boxes.map((box) => box.value).join("");
  const parts = datePartsOf(element);
  if (parts)
    return parts.every((part) => part.ariaValueNow)
      ? parts.map((part) => part.ariaValueNow.padStart(2, "0")).join("-")
      : "";
  const isRange = ["slider", "spinbutton", "progressbar", "meter"].includes(roleOf(element));
  return isRange ? (element.ariaValueNow ?? (element.value === undefined ? null : plain(String(element.value)))) : null;
}
