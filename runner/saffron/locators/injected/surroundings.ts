// Where an element stands and what stands around it. A recording keeps this, and the healer compares it.
import { accessibleNameOf } from "./accessible_name";
import { ROLES } from "./config";
import { submits } from "./controls";
import { allNamesOf } from "./names";
import { wordsIn } from "./normalize";
import { hasRole, isControl, isField, isHeading, nearestWithRole, roleOf } from "./roles";
import { hasWords, isInline, linesIn } from "./text";
import { isLarge, remembered, styleOf } from "./cache";
import { ancestorsOf, areAlike, childrenOf, descendantsOf, isElement, isInside, nearest, nodesIn } from "./tree";

const MOST_RIVALS = 12;
const MOST_LOOKALIKES = 6;
const MOST_FORMS = 5;
const NEAR_ROWS = 50;
const LABEL_DEPTH = 2;
const FAMILIES = [ROLES.pressed, ROLES.checkboxes, ROLES.valueFields, ROLES.radios];

type Container = { role: string; label: string; box?: Element };

// A control with only an icon goes by the icon's tooltip.
export const nameOf = (element: Element) =>
  accessibleNameOf(element) || (isControl(element) && allNamesOf(element)[0]) || "";
const isExposed = (element: Element) => element.checkVisibility({ visibilityProperty: true });
const isAnchor = (element: Element) => hasRole(element, ["heading", ...ROLES.valueFields]) && nameOf(element);
const namesOf = (elements: Element[]) => elements.map(nameOf).filter(Boolean);

// The page as a screen reader gets it. Of a very long table or list, that is only the rows near the element.
export const pageAround = remembered((element) => {
  const path = new Set([element, ...ancestorsOf(element)]);
  const visit = (parent: Element): Element[] => {
    const children = childrenOf(parent);
    const own = children.findIndex((child) => path.has(child));
    const isFar = (at: number) =>
      at > 0 && Math.abs(at - own) > NEAR_ROWS && isLarge(parent) && areAlike(children[at], children[at - 1]);
    const isHidden = (child: Element) => styleOf(child).display === "none" || child.ariaHidden === "true";
    return children
      .filter((child, at) => path.has(child) || !(isFar(at) || isHidden(child)))
      .flatMap((child) => [child, ...visit(child)]);
  };
  return visit(document.documentElement).filter((one) => one === element || isExposed(one));
});

// The headings and the named fields in a box, with the element at its place among them.
const anchorsIn = (box: Element, element: Element) =>
  pageAround(element).filter((one) => one === element || (isAnchor(one) && isInside(one, box)));

// A box's own runs of text, then those of its parts. Buttons and fields say nothing of which box it is.
function runsIn(box: Element, besides: Element): string[] {
  if (box === besides || hasRole(box, ["button", ...ROLES.valueFields]) || styleOf(box).display === "none") return [];
  const nodes = [...nodesIn(box)].filter((node) => isElement(node) || node.nodeType === Node.TEXT_NODE);
  const runsOn = (node: Node) =>
    !isElement(node) || (node !== besides && !node.childElementCount && roleOf(node) === "generic" && isInline(node));
  const own = nodes.map((node) => (runsOn(node) ? node.textContent.replaceAll("\n", " ") : "\n")).join("");
  const parts = nodes.filter(isElement).flatMap((part) => (runsOn(part) ? [] : runsIn(part, besides)));
  const runs = [...(styleOf(box).visibility === "visible" ? linesIn(own) : []), ...parts];
  return runs.length || !(isControl(box) || roleOf(box) === "img") ? runs : [nameOf(box)];
}

// What a row, card or dialog says apart from the element. Headings come first, as they tell which one it is.
function textsIn(box: Element, element: Element) {
  const titles = descendantsOf(box).filter((one) => hasRole(one, ["heading", "rowheader"]) && isExposed(one));
  const texts = new Set([...titles, box].flatMap((part) => runsIn(part, element)));
  return [...texts].filter((text) => hasWords(text) && text !== nameOf(element));
}

function markedContainer(box: Element, element: Element): Container | null {
  const role = roleOf(box);
  if (ROLES.items.includes(role)) {
    const [label] = textsIn(box, element);
    return label ? { role, label, box } : null; // a menu's bare <li> is no item
  }
  if (ROLES.dialogs.includes(role)) return { role, label: nameOf(box) || (textsIn(box, element)[0] ?? ""), box };
  const counts = ROLES.margins.includes(role) || (["form", "search"].includes(role) && nameOf(box));
  return counts ? { role, label: nameOf(box), box } : null;
}

// A form without a name, or a card that is made of <div>s, is known by what else is in it.
function unmarkedContainer(box: Element, element: Element): Container | null {
  const anchors = anchorsIn(box, element);
  const anchor = anchors[anchors.indexOf(element) - 1] ?? anchors[1];
  if (anchor) return { role: "near", label: nameOf(anchor), box };
  const isPartOfPage = ancestorsOf(box).some((at) => childrenOf(at).filter(isExposed).length > 1);
  if (!isPartOfPage || !hasRole(element, ROLES.pressed)) return null;
  const links = namesOf(pageAround(element).filter((one) => roleOf(one) === "link" && isInside(one, box)));
  const label = textsIn(box, element).find((text) => !links.includes(text));
  return label ? { role: "near", label, box } : null;
}

function containerOf(element: Element): Container {
  const first = (read: typeof markedContainer) =>
    ancestorsOf(element)
      .values()
      .map((box) => read(box, element))
      .find(Boolean);
  return first(markedContainer) ?? first(unmarkedContainer) ?? { role: "page", label: "" };
}

// The named controls that can do the same job, nearest first.
function peersOf(element: Element) {
  const family = FAMILIES.find((roles) => hasRole(element, roles)) ?? [roleOf(element)];
  const isPeer = (one: Element) => hasRole(one, family) && one.matches("summary") === element.matches("summary");
  const all = pageAround(element).filter((one) => one === element || (isPeer(one) && nameOf(one)));
  const [boxes, own] = [ancestorsOf(element), all.indexOf(element)];
  const levelOf = (peer: Element) => boxes.indexOf(nearest(peer, (at) => at !== peer && boxes.includes(at)));
  return all
    .map((peer, at) => ({ peer, level: levelOf(peer), gap: Math.abs(at - own) }))
    .filter(({ peer }) => peer !== element)
    .sort((one, other) => one.level - other.level || one.gap - other.gap)
    .map(({ peer }) => peer);
}

// The names of its nearest peers, then of those further off that could be taken for it.
// Its own name is among them only if a control of another role has it, as a menu's link to the form does.
function rivalsOf(element: Element, peers: Element[]) {
  const name = nameOf(element);
  const others = peers.filter((peer) => nameOf(peer) !== name || roleOf(peer) !== roleOf(element));
  const near = [...new Set(namesOf(others))].slice(0, MOST_RIVALS);
  const wordsOf = (one: Element) => new Set(wordsIn(nameOf(one)));
  const differing = (peer: Element) => wordsOf(peer).symmetricDifference(wordsOf(element)).size;
  const alike = others
    .filter((peer) => !wordsOf(peer).isDisjointFrom(wordsOf(element)) || (element.href && peer.href === element.href))
    .sort((one, other) => differing(one) - differing(other));
  return [...new Set([...near, ...namesOf(alike)])].slice(0, near.length + MOST_LOOKALIKES);
}

// The form of which it is the only submit button. A form for each row says nothing.
export function formSubmittedBy(element: Element) {
  if (!element.form || !submits(element) || [...document.forms].filter(isExposed).length > MOST_FORMS) return null;
  const buttons = descendantsOf(element.form).filter((one) => one.matches("button, input") && submits(one));
  return buttons.filter(isExposed).every((button) => button === element) ? element.form : null;
}

// A button that is pressed after a field was filled belongs to that field's form.
function isApartFromFocus(element: Element) {
  const field = document.activeElement;
  const area = ancestorsOf(element).find((box) => anchorsIn(box, element).length > 1);
  return Boolean(field && hasRole(field, ROLES.valueFields) && area && !isInside(field, area));
}

// The fields are those of `Surroundings` in locators/surroundings.py.
export function surroundingsOf(element: Element) {
  const { role, label, box } = containerOf(element);
  const [peers, form] = [peersOf(element), formSubmittedBy(element)];
  const anchorsOf = (area?: Element) => (area ? anchorsIn(area, element).filter((one) => one !== element) : []);
  const isItem = ROLES.items.includes(role);
  const list = isItem ? nearestWithRole(box, "table", "grid", "list") : null;
  // A form's fields say what its button is for, but not what another field is for.
  const topics = anchorsOf(box).filter((anchor) => isHeading(anchor) || hasRole(element, ROLES.pressed));
  const captionBoxes = isField(element) && !nameOf(element) ? ancestorsOf(element).slice(0, LABEL_DEPTH) : [];
  const hasName = (one: Element) => isControl(one) || isField(one) || hasRole(one, ["heading", "form", "search"]);
  return {
    name: nameOf(element),
    role,
    label,
    texts: isItem ? textsIn(box, element) : [],
    anchors: anchorsOf(box).flatMap(allNamesOf),
    topics: namesOf(isItem ? [list].filter(Boolean) : topics),
    rivals: rivalsOf(element, peers),
    peers_inside: box ? peers.filter((peer) => isInside(peer, box)).length : 0,
    form_anchors: namesOf(anchorsOf(form)),
    captions: captionBoxes.flatMap((around) => textsIn(around, element)),
    is_apart_from_focus: isApartFromFocus(element),
    page_names: [...new Set(namesOf(pageAround(element).filter(hasName)))],
  };
}
