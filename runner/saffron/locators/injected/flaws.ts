// What may be wrong with an element that is there all the same. The names are those of replay/baseline/flaws.py.

import { askedAs } from "./find";
import { illegibilityOf } from "./legibility";
import { remembered, styleOf } from "./cache";
import { ancestorsOf } from "./tree";
import { headerCalled, tableAround } from "./widgets/table";

// A cell was asked for by a column that no person can name. One with a heading for screen readers only is sound.
function isUnheaded(element: Element) {
  const asked = askedAs.get(element);
  const headers = asked?.kind === "cell" && asked.name ? headerCalled(tableAround(element), asked.name) : [];
  return headers.length > 0 && !headers.some((header) => header.checkVisibility({ visibilityProperty: true }));
}

// Judging it may scroll the page. So only what a check may read is judged, and only until one match is legible.
const judged = remembered((_page: Document) => ({ foundLegible: false }));
function illegibilityFor(element: Element, asked?: Query) {
  const isChecked = !["act", "none", "rivals"].includes(asked?.purpose) && asked?.kind !== "option";
  if (!isChecked || judged(document).foundLegible) return "";
  const isByWords = ["text", "success"].includes(asked?.kind) && asked.text && asked.match !== "regex";
  const flaw = illegibilityOf(element, isByWords ? asked.name : "");
  judged(document).foundLegible = !flaw;
  return flaw;
}

export function flawsOf(element: Element) {
  const around = [element, ...ancestorsOf(element)];
  const illegibility = illegibilityFor(element, askedAs.get(element));
  const flaws = {
    faint: illegibility === "faint",
    covered: illegibility === "covered",
    struck: around.some((at) => styleOf(at).textDecorationLine.includes("line-through")),
    unheaded: isUnheaded(element),
    "in menu": element.closest(":is(nav, [role=navigation]) a") !== null,
    "in editor": element.isContentEditable,
    "dead link": element.matches("a:not([href], [role], [onclick], [tabindex])"),
    inert: styleOf(element).pointerEvents === "none" || around.some((at) => at.inert),
    empty:
      element.matches("tr, li, [role=row], [role=listitem]") &&
      !element.innerText.trim() &&
      !element.querySelector("img, svg, input"),
  };
  return Object.keys(flaws).filter((name) => flaws[name]);
}
