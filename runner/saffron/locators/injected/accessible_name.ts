// An element's accessible name, from dom-accessibility-api.
import { computeAccessibleName } from "dom-accessibility-api";
import { isField, roleOf } from "./roles";
import { hasWords, isInline, plain } from "./text";
import { remembered, styleOf } from "./cache";
import { childrenOf, isInside } from "./tree";

const LABELABLE = "button, input:not([type=hidden]), meter, output, progress, select, textarea";

const isIconFont = (style: CSSStyleDeclaration) => /icon|symbols|awesome/i.test(style.fontFamily);
export const isGlyph = (element: Element) => isIconFont(styleOf(element)) && !element.childElementCount;

// The browser's own `labels` walks the whole page for each element, which takes minutes in a long table.
const labelsByControl = remembered((root: ParentNode) =>
  Map.groupBy(root.querySelectorAll("label"), (label) => label.control as Element),
);
const labelsById = remembered((root: ParentNode) =>
  Map.groupBy(root.querySelectorAll("label[for]"), (label) => label.htmlFor),
);
export const tiedLabelsOf = (element: Element) => labelsByControl(element.getRootNode()).get(element) ?? [];

export function labelsOf(element: Element) {
  // Libraries also point a label at a <div>, which HTML does not follow.
  const loose = () => labelsById(element.getRootNode()).get(element.getAttribute("id") || null) ?? [];
  const tied = element.matches(LABELABLE)
    ? tiedLabelsOf(element)
    : isField(element) || roleOf(element) === "group"
      ? loose()
      : [];
  return [
    ...tied,
    ...childrenOf(element).filter((child) => child.matches("legend, caption, figcaption, details > summary")),
  ];
}

// The library trims each part of a name, and puts a space only around a part that is not inline.
const needsSpace = (element: Element) =>
  !isInline(element) || element.matches("br, img, svg, [aria-label]") || /^\s|\s$/.test(element.textContent);

// The styles that the library is shown. They keep what fields hold and the letters of icon fonts out of a name.
// Those in `shown` count even when they are hidden: a styled field often is.
function styleForNaming(shown: Element[], part: Element, pseudo?: string) {
  if (pseudo) {
    const style = getComputedStyle(part, pseudo);
    return { content: hasWords(style.content) && style.display !== "none" && !isIconFont(style) ? style.content : "" };
  }
  if (shown.includes(part)) return { display: "block" };
  const isLeftOut = (isField(part) && !isInside(shown[0], part)) || (isGlyph(part) && !part.ariaLabel);
  if (isLeftOut || styleOf(part).display === "none") return { display: "none" };
  return { display: needsSpace(part) ? "block" : "inline", visibility: styleOf(part).visibility };
}

export const accessibleNameOf = remembered((element) => {
  const shown = [element, ...labelsOf(element)];
  // Only this isolated world sees the property. On a form it would clash with a field of that name.
  const labelled = [element, ...element.querySelectorAll(LABELABLE)].filter((one) => !one.matches("form"));
  for (const one of labelled) Object.defineProperty(one, "labels", { get: () => labelsOf(one), configurable: true });
  try {
    const name = computeAccessibleName(element, {
      hidden: shown.some((one) => one.matches("[hidden], [aria-hidden=true]")),
      getComputedStyle: (part, pseudo) => {
        const style = new Map(Object.entries(styleForNaming(shown, part, pseudo)));
        return { getPropertyValue: (property) => style.get(property) ?? "" } as CSSStyleDeclaration;
      },
    });
    return plain(name) || plain(element.getAttribute("placeholder") ?? "");
  } finally {
    for (const one of labelled) Reflect.deleteProperty(one, "labels");
  }
});
