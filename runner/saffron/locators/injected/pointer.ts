// Where a person would point, for the elements whose middle is the wrong place or that Playwright's checks would refuse.
import { labelsOf } from "./accessible_name";
import { normalizedName } from "./normalize";
import { isControl, isField, isTickable, roleOf } from "./roles";
import { wordsOf } from "./text";
import { boxOf, remembered, styleOf } from "./cache";
import { descendantsOf, isInside, nearest, parentOf } from "./tree";
import { isThere } from "./visibility";

const STEPS = [0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6, -6, 7, -7].map((step) => 0.5 + step / 14.5);

// What an endless animation moves. Playwright would wait for it to stand still.
const restless = remembered((page: Document) =>
  page
    .getAnimations()
    .filter((animation) => animation.playState === "running" && animation.effect.getTiming().iterations === Infinity)
    .map((animation) => animation.effect as KeyframeEffect)
    .filter((effect) => !effect.pseudoElement)
    .map((effect) => effect.target),
);

const isRestless = (element: Element) => restless(document).some((moving) => isInside(element, moving));

// A label that leaves its clicks to the shape that it is drawn on.
const isLabelOnShape = (element: Element) =>
  !nearest(element, (at) => isControl(at) && styleOf(at).pointerEvents === "none") &&
  (element.matches("svg text, svg tspan") || styleOf(element).pointerEvents === "none");

// The controls in it that a click on it is not meant for. A card's picture or title is its own link, and a row's is not.
function bystandersIn(element: Element, name?: string) {
  const own = element.control ?? element;
  const isOwnLink = (one) =>
    name &&
    roleOf(element) !== "row" &&
    roleOf(one) === "link" &&
    (!wordsOf(one) || normalizedName(wordsOf(one)).includes(normalizedName(name)));
  return descendantsOf(element).filter(
    (one) => (isControl(one) || isField(one)) && one !== own && !one.contains(own) && !isOwnLink(one) && isThere(one),
  );
}

export function needsAim(element: Element, isRecord: boolean) {
  const holdsLink = (one) => one.querySelector("a[href], button") !== null;
  if (isRecord || (isTickable(element) && [element, ...labelsOf(element)].some(holdsLink))) return true;
  return isRestless(element) || isLabelOnShape(element);
}

// Playwright's options for a click. With `force`, the element has been seen to take the pointer.
// `name` is what the step calls it, and `isMoving` says that a script keeps it moving.
export function aimAt(element: Element, { name, isMoving }: { name?: string; isMoving: boolean }) {
  element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  const [box, bystanders] = [boxOf(element), bystandersIn(element, name)];
  const hitAt = ([x, y]) => element.getRootNode().elementFromPoint(x, y);
  const isFree = (point) => isInside(hitAt(point), element) && !bystanders.some((one) => isInside(hitAt(point), one));
  const points = [...element.getClientRects()].flatMap(({ left, top, width, height }) =>
    [0.5, 0.15, 0.85].flatMap((down) => STEPS.map((across) => [left + width * across, top + height * down])),
  );
  const free = bystanders.length ? points.find(isFree) : undefined;
  if (free)
    return { position: { x: free[0] - box.left - element.clientLeft, y: free[1] - box.top - element.clientTop } };
  if (!isMoving && !isRestless(element) && !isLabelOnShape(element)) return {};
  const hit = hitAt([box.left + box.width / 2, box.top + box.height / 2]);
  const takesItsClicks = isLabelOnShape(element) ? parentOf(element.closest("svg text") ?? element) : element;
  const isReady = hit && (isInside(hit, takesItsClicks) || (isLabelOnShape(element) && isShapeUnder(hit, element)));
  return isReady && !nearest(element, ":disabled, [aria-disabled=true]") ? { force: true } : null;
}

const isShapeUnder = (hit: Element, label: Element) =>
  isInside(label, hit) || (hit.closest("svg") !== null && hit.closest("svg") === label.closest("svg"));
