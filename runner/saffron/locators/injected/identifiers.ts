// What an element's markup calls it: its test id, name, id, icon or class. The generator's last resort.
import { TEST_ID } from "./config";
import { descendantsOf } from "./tree";

// Counters and hashes that frameworks make up for each build or page load.
const GENERATED =
  /\d{3,}|[0-9a-f]{8,}|^(:|«|_r_|ember|react-|radix-|mui-|headlessui-|ng-|mat-|cdk-|css-|sc-|svelte-)|[-_]\d+$|__\w{5}$/;
// A class that comes and goes, or that places an element and does not say what it is.
const PASSING =
  /(^|[-_])(is|has|active|selected|current|open|show|disabled|hover|focus(ed)?|first|last|odd|even|left|right|start|end)($|[-_])/i;
const ICON = /icon|^(fa|bi|mdi|ri|ti|pi|la|lucide|feather)-/i;
const ICON_STYLE = /^\w*icons?$|-(solid|regular|light|brands|fw|xs|sm|md|lg|xl|small|large|only|button|btn|root)$/i;
const MOST_PARTS = 3;

const attribute = (key: string, value: string) =>
  `[${key}="${value.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\a ")}"]`;
const isChosen = (identifier: string | null) => Boolean(identifier) && !GENERATED.test(identifier);
const isPlain = (identifier: string) => isChosen(identifier) && /^[A-Za-z][\w-]*$/.test(identifier);

// The ways to pick out the picture that an element is.
function* picturesOf(element: Element) {
  for (const name of [...element.classList].filter((one) => isPlain(one) && ICON.test(one) && !ICON_STYLE.test(one)))
    yield { mark: name, selector: `.${name}` };
  for (const key of ["data-icon", TEST_ID]) {
    const mark = element.getAttribute(key);
    if (isChosen(mark)) yield { mark, selector: attribute(key, mark) };
  }
  const sprite = element.localName === "use" && element.getAttribute("href")?.split("#")[1];
  if (isChosen(sprite || null)) yield { mark: sprite, selector: attribute("href$", `#${sprite}`) };
  const file = element.localName === "img" && /\/([A-Za-z_-]+)[.-][^/]*$/.exec(`/${element.getAttribute("src")}`)?.[1];
  if (file) yield { mark: file, selector: attribute("src*", file) };
}

// The icons in an element and then its own classes, each with a selector for the element by it.
export function marksOf(element: Element): { mark: string; selector: string }[] {
  const tag = CSS.escape(element.localName);
  const parts = descendantsOf(element).length <= MOST_PARTS * 2 ? descendantsOf(element).slice(0, MOST_PARTS) : [];
  const classes = [...element.classList].filter((one) => isPlain(one) && !PASSING.test(one) && !ICON_STYLE.test(one));
  return [
    ...[...picturesOf(element)].map(({ mark, selector }) => ({ mark, selector: tag + selector })),
    ...parts
      .flatMap((part) => [...picturesOf(part)])
      .map(({ mark, selector }) => ({ mark, selector: `${tag}:has(${selector})` })),
    // Of "btn btn-archive", the longer one says more.
    ...classes.sort((one, other) => other.length - one.length).map((mark) => ({ mark, selector: `${tag}.${mark}` })),
  ];
}

export const bySelector = (selector: string): Proposed => ({ kind: "selector", selector });
export const cssOf = (target: Proposed) => target.selector ?? attribute(TEST_ID, target.testId);

// Targets by what a developer gave this one element, from the most deliberate.
export function* identifiedTargets(element: Element): Iterable<Proposed> {
  const [testId, name, id] = [TEST_ID, "name", "id"].map((key) => element.getAttribute(key));
  if (isChosen(testId)) yield { kind: "testId", testId };
  if (isChosen(name)) yield bySelector(CSS.escape(element.localName) + attribute("name", name));
  if (isPlain(id)) yield bySelector(`#${id}`);
}

export function* markupTargets(element: Element): Iterable<Proposed> {
  yield* identifiedTargets(element);
  yield* marksOf(element).map(({ selector }) => bySelector(selector));
  const href = element.localName === "a" && element.getAttribute("href");
  if (href && /^\/[A-Za-z/_-]*$/.test(href)) yield bySelector(`a${attribute("href", href)}`);
  // The server reads a field by its name, so a number in that is no accident.
  if (element.form && element.name) yield bySelector(element.localName + attribute("name", element.name));
  // A test id with a number in it may be for one record, and is still better than a position.
  if (element.getAttribute(TEST_ID)) yield { kind: "testId", testId: element.getAttribute(TEST_ID) };
}

// Every stable identifier that it has, whether or not others have it too. Only an id is sure to be its own.
export function* identifiersOf(element: Element): Iterable<{ identifier: string; target: Proposed }> {
  const by = (identifier, selector) => ({ identifier, target: bySelector(selector) });
  const [testId, id] = [TEST_ID, "id"].map((key) => element.getAttribute(key));
  if (isChosen(testId)) yield { identifier: testId, target: { kind: "testId", testId } };
  if (isPlain(id)) yield by(id, `#${id}`);
  for (const name of element.classList) {
    // A CSS module adds a hash to the name that its author gave.
    const given = /^([A-Za-z][\w-]{3,}?__?)(?=[\w-]*[\dA-Z])[A-Za-z\d-]{5,6}$/.exec(name)?.[1];
    if (given && /\d/.test(name)) yield by(given, `[class*=${given}]`);
    else if (isPlain(name.replace("__", "-"))) yield by(name, `.${name}`);
  }
  for (const { name, value } of element.attributes) {
    const isNaming = /^(data-[\w-]+|name|title|aria-label|role)$/.test(name) && name !== TEST_ID;
    if (isNaming && isChosen(value) && /^[^"'\\\n]{2,60}$/.test(value)) yield by(value, `[${name}='${value}']`);
  }
}

// From the most telling. The host and the query of a frame's address differ between environments.
export function frameSelectors(frame: Element) {
  const keys = ["title", "name", "id", TEST_ID].filter((key) =>
    key === "title" ? frame.getAttribute(key) : isChosen(frame.getAttribute(key)),
  );
  const path = (frame.getAttribute("src") ?? "").replace(/^(\w+:)?\/\/[^/]*|[?#].*/g, "");
  const parts = keys.map((key) => attribute(key, frame.getAttribute(key)));
  return [...parts, ...(path.length > 1 ? [attribute("src*", path)] : []), ""].map((part) => frame.localName + part);
}
