// The words that name a field although no markup ties them to it.
import { accessibleNameOf, labelsOf } from "./accessible_name";
import { MARKUP } from "./markup";
import { isControl, isField, isHeading, isPopup, isTickable } from "./roles";
import { hasWords, linesIn, plain, textOf, textWithout, wordsOf } from "./text";
import { boxOf, remembered } from "./cache";
import { areNested, boxesAround, descendantsOf, isElement, isInside, isText, nearest, nodesIn, parentOf } from "./tree";
import { isSeen } from "./visibility";

// The node with words next to a field on one side, when no other field comes between.
function nodeBeside(field: Element, forwards: boolean, gone?: Element) {
  const isInTheWay = (one) => (isField(one) || isControl(one)) && isSeen(one) && !isInside(one, gone);
  for (const at of [field, ...boxesAround(field)].filter(parentOf)) {
    const siblings = [...nodesIn(parentOf(at))];
    const index = siblings.indexOf(at);
    for (const node of forwards ? siblings.slice(index + 1) : siblings.slice(0, index).reverse()) {
      if (isText(node) && hasWords(node.data)) return node;
      if (!isElement(node) || node === gone || node.matches(`[role=toolbar], ${MARKUP.toolbar}`)) continue;
      if ([node, ...descendantsOf(node)].some(isInTheWay)) return null;
      if (hasWords(wordsOf(node))) return node;
    }
  }
  return null;
}

function isLevelWith(node: Node, field: Element) {
  const range = new Range();
  range.selectNode(node);
  const text = range.getBoundingClientRect();
  return text.top < boxOf(field).bottom && boxOf(field).top < text.bottom;
}

// A checkbox's caption follows it, unless only the text before it is on its own line.
function textBeside(field: Element, gone?: Element) {
  const [before, after] = [nodeBeside(field, false, gone), isTickable(field) ? nodeBeside(field, true, gone) : null];
  const node = isTickable(field) ? ([after, before].find((one) => one && isLevelWith(one, field)) ?? after) : before;
  return node && (isElement(node) ? linesIn(textOf(node)).at(node === after ? 0 : -1) : node.data);
}

// The text beside it, and the titles of boxes that hold only it.
export const captionsOf = remembered((field) => captionsWithout(field));

// Those that it would have if the field `gone` were taken away.
export function captionsWithout(field: Element, gone?: Element) {
  const captions = [textBeside(field, gone)];
  const isOther = (one) => isField(one) && !areNested(one, field) && !isInside(one, gone) && isSeen(one);
  const isAside = (box) => isPopup(box) || box.matches(MARKUP.toolbar);
  for (const around of boxesAround(field, 12)) {
    if (around.matches("form, table")) break;
    const inside = descendantsOf(around);
    if (inside.some((one) => isOther(one) && !nearest(parentOf(one), isAside))) break;
    const titles = inside.filter((one) => (one.matches("label, legend") || isHeading(one)) && !isInside(one, field));
    const title = titles.filter((one) => inside.indexOf(one) < inside.indexOf(field) && hasWords(wordsOf(one))).at(-1);
    if (around.ariaLabel) captions.push(around.ariaLabel);
    if (title) return [...captions, plain(textWithout(title, (part) => part === field))].filter(Boolean);
  }
  return [...captions, legendOf(field)].filter(Boolean);
}

// A fieldset's legend names the one text field in it that has no label of its own.
function legendOf(field: Element) {
  const group = nearest(field, "fieldset");
  const fields = group && !isTickable(field) ? descendantsOf(group).filter((one) => isField(one) && isSeen(one)) : [];
  const others = fields.filter((one) => one !== field);
  return fields.length && others.every((one) => labelsOf(one).length && one.type !== "radio")
    ? accessibleNameOf(group)
    : "";
}
