// Whether text that is laid out can be read, once it is scrolled into view: it may be white on white, or covered.
import { isDialog } from "./roles";
import { hasWords, plain, wordsOf } from "./text";
import { remembered, styleOf } from "./cache";
import { ancestorsOf, isInside, nearest, parentOf } from "./tree";
import { isDrawn, isLegible } from "./visibility";
import { stretchOf, textNodesIn } from "./widgets/editor";

const WHITE = [255, 255, 255, 255];
const SAME_COLOUR = 8;
const MOST_JUDGED = 20;
const MOST_OUTER_BOXES = 200;

// The canvas reads every way of writing a colour, such as oklch().
const rgbaOf = remembered((colour: string) => {
  const [red, green, blue, alpha = 1] = colour.match(/[\d.]+/g)?.map(Number) ?? [];
  if (colour.startsWith("rgb")) return [red, green, blue, alpha * 255];
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  canvas.fillStyle = colour;
  canvas.fillRect(0, 0, 1, 1);
  return [...canvas.getImageData(0, 0, 1, 1).data];
});

const paperOf = (element: Element) => rgbaOf(styleOf(element).backgroundColor);
const isPainted = (element: Element) =>
  styleOf(element).backgroundImage !== "none" ||
  paperOf(element)[3] > 0 ||
  element.matches("img, video, canvas, svg *, iframe");

// Only on a plain background: a picture may be of any colour, and so may a `::before`.
// `below` has the boxes behind its text, from the nearest.
function isFaintOn(holder: Element, below: Element[]) {
  const { color, textShadow, colorScheme, webkitTextStrokeWidth, backgroundClip } = styleOf(holder);
  if (textShadow !== "none" || webkitTextStrokeWidth !== "0px" || backgroundClip === "text") return false;
  const ground = below.find(isPainted);
  if (holder.matches("svg *") || (ground ? styleOf(ground).backgroundImage !== "none" : colorScheme.includes("dark")))
    return false;
  const [ink, paper] = [rgbaOf(color), ground ? paperOf(ground) : WHITE];
  const contrast = Math.max(...[0, 1, 2].map((at) => Math.abs(ink[at] - paper[at]))) * (ink[3] / 255);
  if (paper[3] < 255 || contrast > SAME_COLOUR) return false;
  const isDecorated = (at) =>
    ["::before", "::after"].some((part) => getComputedStyle(at, part).position === "absolute");
  return !below.slice(0, ground ? below.indexOf(ground) + 1 : undefined).some(isDecorated);
}

const isSheet = (style: CSSStyleDeclaration) =>
  /absolute|fixed/.test(style.position) && rgbaOf(style.backgroundColor)[3] >= 250 && style.opacity === "1";

// A cover that lets the pointer through is not among the layers, so it takes the pointer for a moment.
// An animation does that with no change to the document.
function exposeCovers() {
  const outer = document.querySelectorAll("body > *, body > * > *, body > * > * > *");
  const isUntouchable = (box) => styleOf(box).pointerEvents === "none" && isSheet(styleOf(box));
  const candidates = outer.length < MOST_OUTER_BOXES ? [...outer] : [...(document.body?.children ?? [])];
  return candidates.filter(isUntouchable).map((box) => box.animate({ pointerEvents: ["auto", "auto"] }, 1000));
}

// A menu, a toast or a dialog with words of its own is there to be read and put away, unless it fills the window.
function isCover(layer: Element, holder: Element) {
  if (isInside(holder, layer)) return ["::before", "::after"].some((part) => isSheet(getComputedStyle(layer, part)));
  const around = [layer, ...ancestorsOf(layer)].filter((at) => !isInside(holder, at));
  if (paperOf(layer)[3] < 250 || around.some((at) => styleOf(at).opacity !== "1")) return false;
  const { width, height } = layer.getBoundingClientRect();
  const share = (width * height) / (innerWidth * innerHeight);
  return share >= (nearest(layer, isDialog) ? 0.8 : 0.5) || !wordsOf(around.at(-1));
}

// What is wrong with a text at its start, its middle and its end, as the page is scrolled now. Null when out of view.
function flawsInView(range: Range, holder: Element) {
  const { left, top, width, height } = range.getClientRects()[0];
  const flaws = [0.1, 0.5, 0.9].map((across) => {
    const layers = holder.getRootNode().elementsFromPoint(left + width * across, top + height / 2);
    const own = layers.includes(holder) ? layers.indexOf(holder) : layers.findIndex((layer) => isInside(holder, layer));
    if (!layers.length) return null;
    // Text that takes no pointer is not among the layers, and those before its parent may be behind it.
    const isPlaced = own < 0 || layers[own] === holder || styleOf(holder).display === "contents";
    const above = (own < 0 ? layers : layers.slice(0, own)).filter((layer) => !isInside(layer, holder));
    const mayCover = (layer) =>
      isPlaced || nearest(layer, (at) => styleOf(at).position === "fixed" && !isInside(holder, at));
    if (above.some((layer) => mayCover(layer) && isCover(layer, holder))) return "covered";
    const below = [holder, ...(isPlaced ? layers.slice(Math.max(own, 0)) : layers), ...ancestorsOf(holder)];
    return isFaintOn(holder, below) ? "faint" : "";
  });
  return flaws.includes(null) ? null : flaws.every(Boolean) ? flaws[1] : "";
}

// The page is put back as it was before it can be drawn.
function whileInView<Value>(element: Element, read: () => Value) {
  const offsets = ancestorsOf(element).map((at) => ({ at, left: at.scrollLeft, top: at.scrollTop }));
  element.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  const value = read();
  for (const { at, left, top } of offsets) at.scrollTo({ left, top, behavior: "instant" });
  return value;
}

const isShown = (node: Node) => hasWords(node.data) && isDrawn(parentOf(node)) && isLegible(node, parentOf(node));

function flawOf(node: Node) {
  const [holder, range] = [parentOf(node), document.createRange()];
  range.selectNodeContents(node);
  if (!range.getClientRects().length) return "";
  const read = () => flawsInView(range, holder);
  const exposed = exposeCovers();
  const flaw = read() === "" ? "" : (whileInView(holder, read) ?? "");
  for (const animation of exposed) animation.cancel();
  return flaw;
}

// "faint", "covered" or "". Any part of `words` spoils them, and without words the whole of the element's text must be so.
export function illegibilityOf(element: Element, words?: string) {
  const said = words ? [...new Set(stretchOf(element, words).map(({ node }) => node))] : [];
  const nodes = (said.length ? said : textNodesIn(element)).values().filter(isShown).take(MOST_JUDGED);
  if (said.length) return nodes.map(flawOf).find(Boolean) ?? "";
  let flaw = "";
  return nodes.every((node) => (flaw = flawOf(node))) ? flaw : "";
}

const looksFaint = remembered((holder) => isFaintOn(holder, [holder, ...ancestorsOf(holder)]));

// The texts in a region that are in their background's colour, for a check that reads only a part of it.
export function faintTextsIn(region: Element) {
  const suspects = textNodesIn(region).filter((node) => isShown(node) && looksFaint(parentOf(node)));
  return suspects
    .slice(0, MOST_JUDGED)
    .filter((node) => flawOf(node) === "faint")
    .map((node) => plain(node.data));
}
