// A one-time code or a PIN, which is typed into a row of boxes with one character each.
import { boxOf } from "../cache";
import { select } from "../search_area";
import { boxesAround } from "../tree";
import { isSeen } from "../visibility";

const FEWEST_BOXES = 3;
const WIDEST_BOX = 64;

const isBox = (input: Element) => input.matches("input[maxlength='1']");

// All the boxes, for one of them or for the group around them. None for any other element.
export function codeBoxesOf(element: Element) {
  if (!isBox(element)) return element.matches("fieldset, [role=group]") ? boxesInGroup(element) : [];
  const rows = boxesAround(element, 4).map((group) => select(group, "input").filter(isSeen));
  // A code may be drawn in two halves, so the widest group counts that holds nothing but boxes.
  const whole = rows.findLast((row) => row.length >= FEWEST_BOXES && row.every(isBox));
  return whole ?? adjoining(element);
}

// Boxes that take a pasted code have no maxlength, and are known by their size.
function boxesInGroup(group: Element) {
  const row = select(group, "input").filter(isSeen);
  const isSmall = (input) => /^(text|tel|number|password)$/.test(input.type) && boxOf(input).width <= WIDEST_BOX;
  const fitsOne = (input) => isBox(input) || (row.length > FEWEST_BOXES && isSmall(input) && input.value.length <= 1);
  return row.length >= FEWEST_BOXES && row.every(fitsOne) ? row : [];
}

function adjoining(box: Element) {
  const row = [...box.parentElement.querySelectorAll(":scope > input[maxlength='1']")].filter(isSeen);
  return row.length >= FEWEST_BOXES ? row : [];
}
