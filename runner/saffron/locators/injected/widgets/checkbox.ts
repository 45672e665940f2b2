// Checkboxes, switches and radio groups.
import { labelsOf } from "../accessible_name";
import { isControl, isTickable, roleOf } from "../roles";
import { boxOf, styleOf } from "../cache";
import { select } from "../search_area";
import { commonAncestor, descendantsOf, isPageWide, nearest, parentOf } from "../tree";
import { isOnTop, isSeen, isThere } from "../visibility";

// The element that holds the state: a label stands for its control, and a wrapper for the one input in it.
export function tickerOf(element: Element): Element {
  if (element.nodeName === "LABEL" && element.control) return element.control;
  const inner = isTickable(element) && !element.hasAttribute("aria-checked") && element.querySelector("input");
  return inner || element;
}

// "true", "false", "mixed", or null for what cannot be ticked.
export function tickOf(element: Element) {
  const ticker = tickerOf(element);
  if (ticker.matches("input[type=checkbox], input[type=radio]"))
    return ticker.indeterminate ? "mixed" : String(ticker.checked);
  return ticker.getAttribute("aria-checked") ?? ticker.getAttribute("aria-pressed");
}

// Where a person clicks to tick it. A styled input is covered, tiny or taken out, and its label or box takes the click.
export function tickHandleOf(element: Element) {
  const box = boxOf(element);
  if (isThere(element) && box.width > 4 && box.height > 4) {
    element.scrollIntoView({ block: "nearest", behavior: "instant" });
    if (element.nodeName !== "INPUT" || isOnTop(element)) return element;
  }
  // A switch that a script flips may leave its input behind when the label is clicked.
  const track = roleOf(element) === "switch" && element.nextElementSibling;
  if (track && isSeen(track) && styleOf(track).cursor === "pointer" && !isControl(track)) return track;
  const labels = labelsOf(element).filter(isSeen);
  // The middle of a label may be a link.
  const plainLabel = labels.find((label) => !label.querySelector("a[href]"));
  const drawn = [...parentOf(element).children].find(
    (one) => one !== element && !one.matches("a, label") && isSeen(one),
  );
  return plainLabel ?? drawn ?? labels[0] ?? nearest(parentOf(element), isSeen) ?? element;
}

export const tickablesIn = (group: Element) =>
  descendantsOf(group).filter((one) => isTickable(one) && one.ariaHidden !== "true");

// Radio buttons that share a name are a group, whether or not the page marks one.
export function looseRadioGroups(root: Root) {
  const byName = Map.groupBy(select(root, "input[type=radio][name]"), (radio) => radio.name);
  const groups = [...byName.values()].filter((radios) => radios.length > 1).map(commonAncestor);
  return groups.filter((group) => group && !isPageWide(group) && roleOf(group) !== "radiogroup");
}
