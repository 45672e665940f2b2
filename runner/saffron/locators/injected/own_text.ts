// The elements whose own text is a name.
import { saysAsPiece } from "./names";
import { folded, wordsIn } from "./normalize";
import { isInline, lineAround, linesIn, wordsOf } from "./text";
import { isLarge, remembered } from "./cache";
import { everythingIn, innermost, partsOf, startOf } from "./search_area";
import { childrenOf, parentOf } from "./tree";
import { isDrawn } from "./visibility";

const rawTextOf = remembered((element) =>
  element.textContent
    .replace(/[\u00ad\u200b]/g, "")
    .normalize()
    .toLowerCase(),
);
const hasShadows = remembered((start) =>
  everythingIn(start).some((element) => element.shadowRoot || element.nodeName === "SLOT"),
);

// A quick test on the raw text, so that a page of thousands of rows is read only where the name may be.
export function mayHold(root: Root, name: string) {
  const longest = wordsIn(name).reduce((one, other) => (other.length > one.length ? other : one), "");
  // Rows often differ only in a number.
  const needed = [longest, ...wordsIn(name).filter((word) => /^[0-9]+$/.test(word))];
  if (hasShadows(startOf(root))) return () => true;
  return (element) => needed.every((word) => rawTextOf(element).includes(word));
}

// The smallest elements that have the name as a text of its own, and not as a part of a longer one.
export function saying(root: Root, said: string, isWorthReading: ElementTest = () => true) {
  const [name, may] = [folded(said), mayHold(root, said)];
  const found = [];
  const visit = (element) => {
    if (!may(element) || !isDrawn(element)) return false;
    const inner = childrenOf(element).filter(visit).length > 0;
    const isShort = element.childElementCount < 8 && isWorthReading(element);
    if (!inner && isShort && saysAsPiece(element, name)) found.push(element);
    return inner || found.at(-1) === element;
  };
  partsOf(startOf(root)).forEach(visit);
  const standsAlone = (element) => {
    let top = element;
    const isInLarge = () => parentOf(top) && isLarge(parentOf(top));
    while (parentOf(top) && !isInLarge() && wordsOf(parentOf(top)) === wordsOf(top)) top = parentOf(top);
    if (isInLarge()) return !isInline(top) || top.matches("a") || linesIn(lineAround(top)).map(folded).includes(name);
    return !parentOf(top) || !getComputedStyle(top).display.startsWith("inline") || saysAsPiece(parentOf(top), name);
  };
  return innermost(found.filter(standsAlone));
}
