// A one-time code or a PIN, which is typed into a row of boxes with one character each.
import { ancestorsOf, isPageWide, select } from "../tree.js";
import { isSeen } from "../visibility.js";

const FEWEST_BOXES = 3;

// All the boxes, for one of them or for the group around them. None for any other element.
/** @param {Element} element */
export function codeBoxesOf(element) {
  const isBox = (input) => input.matches("input[maxlength='1']");
  if (!isBox(element) && !element.matches("fieldset, [role=group]")) return [];
  const groups = isBox(element) ? ancestorsOf(element).slice(0, 4) : [element];
  const rows = groups.filter((group) => !isPageWide(group)).map((group) => select(group, "input").filter(isSeen));
  // A code may be drawn in two halves, so the widest group counts that holds nothing but boxes.
  const whole = rows.findLast((row) => row.length >= FEWEST_BOXES && row.every(isBox));
  return whole ?? (isBox(element) ? adjoining(element) : []);
}

/** @param {Element} box */
function adjoining(box) {
  const row = [...box.parentElement.querySelectorAll(":scope > input[maxlength='1']")].filter(isSeen);
  return row.length >= FEWEST_BOXES ? row : [];
}
