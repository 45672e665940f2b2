// For `saffron mutate`: reads a page's lines and lists, and makes a number or a list wrong.
import { MARKUP } from "../markup";
import alerts from "./alerts";

const ROWS = "tbody > tr, li, article, [role=row], [role=listitem]";
const MOST_CELLS = 15;
const FURNITURE = `nav, header, footer, thead, select, [role=navigation], [role=menu], [role=tablist],
  ${MARKUP.alert}, ${MARKUP.menu}, ${MARKUP.header}, ${MARKUP.footer}`;
const FIELD = "textarea, select, input:not([type=checkbox], [type=hidden], [type=submit], [type=number])";

const linesOf = (element: Element) =>
  (element instanceof HTMLElement && element.checkVisibility() ? element.innerText : "")
    .split(/[\n\t]/)
    .map((line) => line.replace(/\s+/g, " ").trim())
    .filter(Boolean);

const elementsIn = (root: ParentNode): Element[] =>
  [...root.querySelectorAll("*")].flatMap((one) => (one.shadowRoot ? [one, ...elementsIn(one.shadowRoot)] : [one]));

// A card has no role, but siblings of its own class. So have a form's fields.
const isCard = (element: Element) =>
  element.nodeName === "DIV" &&
  element.className &&
  [element.previousElementSibling, element.nextElementSibling].some((one) => one?.className === element.className) &&
  !element.querySelector(FIELD);

/** A page's own sections are siblings of one class too, but longer. */
const isRecord = ({ row, cells }) => cells.length && (cells.length <= MOST_CELLS || row.nodeName === "TR");

function lists() {
  const rows = elementsIn(document).filter((one) => (one.matches(ROWS) || isCard(one)) && !one.closest(FURNITURE));
  const shown = rows.map((row) => ({ row, cells: linesOf(row) })).filter(isRecord);
  return [...Map.groupBy(shown, ({ row }) => row.parentNode).values()];
}

const isForScreenReaders = (element: Element) => element.getBoundingClientRect().height === 1;

const isToAnotherPart = (link: HTMLAnchorElement | HTMLAreaElement) =>
  link.origin === location.origin && link.checkVisibility() && !link.download && !link.closest("tbody, footer");

function read() {
  const elements = elementsIn(document);
  const leaves = elements.filter((one) => !one.childElementCount);
  const shadows = elements.flatMap((one) => [...(one.shadowRoot?.children ?? [])]);
  // A counter may share its line with a button.
  const counters = leaves.filter((one) => /\d \p{L}/u.test(one.textContent));
  const lines = [document.body, ...shadows].flatMap(linesOf);
  for (const unseen of leaves.filter(isForScreenReaders).flatMap(linesOf)) {
    if (lines.includes(unseen)) lines.splice(lines.indexOf(unseen), 1);
  }
  return {
    lines: [...lines, ...counters.filter((one) => !isForScreenReaders(one)).flatMap(linesOf)],
    messages: alerts().map(({ text }) => text),
    images: [...document.images]
      .filter((one) => one.checkVisibility())
      .map((one) => `${one.alt} ${one.src.slice(-80)}`),
    links: [...document.links].filter(isToAnotherPart).map((link) => [link.innerText, link.href]),
    required: elements.filter((one) => one.matches("[required][name]")).map((one) => one.getAttribute("name")),
    lists: lists().map((list) => list.map(({ cells }) => cells)),
  };
}

// Rows are hidden and text nodes changed, as a framework does not survive the loss of its elements.
// A row's times may have changed, so it is known by its first cell, and its list by all of them.
function hideRows(rows: string[]) {
  const wanted = rows.map((row) => row.split("\t"));
  const fitting = lists().map((list) => list.filter(({ cells }) => wanted.some(([first]) => first === cells[0])));
  const known = new Set(wanted.flat());
  const likeness = (list) =>
    list.flatMap(({ cells }) => cells).reduce((sum, cell) => sum + (known.has(cell) ? 2 : -1), 0);
  const [best = []] = fitting.filter((list) => list.length).sort((one, other) => likeness(other) - likeness(one));
  for (const { row } of best) row.setAttribute("style", "display: none !important");
  return best.length > 0;
}

function changeNumber([line, number, wrong]: string[]) {
  const holders = elementsIn(document).filter((one) => one.textContent.includes(number) && linesOf(one).includes(line));
  const whole = new RegExp(`(?<!\\d)${number}(?!\\d)`);
  // A count that is wrong is also wrong where a longer line repeats it.
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (/\p{L}/u.test(line) && texts.nextNode()) {
    const text = texts.currentNode;
    if (holders.at(-1)?.contains(text) || !text.nodeValue.includes(` ${line}`)) continue;
    text.nodeValue = text.nodeValue.replace(` ${line}`, () => ` ${line.replace(whole, wrong)}`);
  }
  let changed = false;
  for (const holder of holders.filter((one) => !holders.some((inner) => inner !== one && one.contains(inner)))) {
    const walker = document.createTreeWalker(holder, NodeFilter.SHOW_TEXT);
    while (walker.nextNode() && !whole.test(walker.currentNode.nodeValue));
    if (!whole.test(walker.currentNode.nodeValue ?? "")) continue;
    walker.currentNode.nodeValue = walker.currentNode.nodeValue.replace(whole, wrong);
    changed = true;
  }
  return changed;
}

function showMessages(texts: string[]) {
  const shown = linesOf(document.body).join(" ");
  for (const text of texts.filter((one) => !shown.includes(one))) {
    const message = Object.assign(document.createElement("p"), { role: "status", textContent: text });
    (document.querySelector("main") ?? document.body).append(message);
  }
}

// The name of a select or an unticked box, and a value that it does not have now.
function otherChoice(names: string[]) {
  for (const field of document.querySelectorAll("select, input[type=checkbox]")) {
    if (!names.includes(field.getAttribute("name"))) continue;
    if (field instanceof HTMLInputElement) return [field.name, field.value];
    const others = [...field.querySelectorAll("option")].filter((one) => one.value && !one.selected && !one.disabled);
    const other = others.find((one) => one.defaultSelected) ?? others[0];
    return other ? [field.getAttribute("name"), other.value] : null;
  }
  return null;
}

export default ([verb, texts]) => ({ read, hideRows, changeNumber, showMessages, otherChoice })[verb](texts);
