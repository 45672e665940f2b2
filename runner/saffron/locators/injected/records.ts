// Rows, items and cards: one record among its like, known by what it says.

import { accessibleNameOf } from "./accessible_name";
import { MARKUP } from "./markup";
import { piecesOf, saysAsPiece } from "./names";
import { folded, hasSignsOf, placeOfWords } from "./normalize";
import { mayHold, saying } from "./own_text";
import { hasRole, isControl, isDialog, isField, isHeading, isInMargin, roleOf, withRole } from "./roles";
import { hasWords, wordsOf } from "./text";
import { remembered } from "./cache";
import { innermost, isWithin, outermost, select, startOf, unique } from "./search_area";
import { ancestorsOf, areAlike, childrenOf, descendantsOf, isInside, isPageWide, nearest, parentOf } from "./tree";
import { isSeen, looksBoxed } from "./visibility";
import { formatsOf } from "./widgets/editor";
import { itemsOf } from "./widgets/list";
import {
  cellsOf,
  cellUnder,
  columnNameOf,
  headerCalled,
  isTotalRow,
  leadingCellOf,
  rowsIn,
  tableAround,
  tablesIn,
  wordsOfCell,
} from "./widgets/table";

const UNITS = ["row", "listitem", "article", "option", "treeitem"];

const isCard = (box: Element) => box.matches(`article, ${MARKUP.card}`);
const endsRecords = (box: Element) => isPageWide(box) || isDialog(box);

// Whether `box` has a part in the same place as `anchor` has in `like`.
function hasCounterpart(box: Element, like: Element, anchor: Element) {
  const path = [anchor, ...ancestorsOf(anchor)];
  let level = [box];
  for (const step of path.slice(0, path.indexOf(like)).reverse().slice(0, 3)) {
    level = level.flatMap(childrenOf).filter((child) => areAlike(child, step));
  }
  return level.length > 0;
}

const isRepeated = (box: Element, anchor: Element) =>
  childrenOf(parentOf(box)).some(
    (other) => other !== box && areAlike(other, box) && hasCounterpart(other, box, anchor) && isSeen(other),
  );

// The row, item or card that an element belongs to.
export function unitAround(anchor: Element) {
  const chain = [anchor, ...ancestorsOf(anchor)];
  const end = chain.findIndex((at) => endsRecords(at) || hasRole(at, ["list", "table", "grid"]));
  const isOtherControl = (one) => (isControl(one) || isField(one)) && !isInside(anchor, one) && !isInside(one, anchor);
  const isMore = (at) => wordsOf(at) !== wordsOf(anchor) || descendantsOf(at).some(isOtherControl);
  const boxes = chain
    .slice(0, end)
    .filter((at) => hasRole(at, UNITS) || (at !== anchor && isMore(at) && !at.matches("td, th")));
  const marked = boxes.find((at) => hasRole(at, UNITS) || at.matches(MARKUP.card));
  // An <article> may also be the whole page's content.
  const repeated = boxes.find((at) => isRepeated(at, anchor) && !hasRole(at, ["cell", "gridcell"]));
  if (marked && (!repeated || roleOf(marked) !== "article" || isInside(marked, repeated))) return marked;
  if (repeated) return repeated;
  // The only one of its like ends where a frame is drawn around it, or with the list that it is alone in.
  const alone = boxes.filter((at) => hasWords(wordsOf(at)) && folded(wordsOf(at)).startsWith(folded(wordsOf(anchor))));
  const near = alone
    .slice(0, 4)
    .filter((at) => at === alone[0] || !descendantsOf(at).some((one) => isHeading(one) && !isInside(one, alone[0])));
  return (
    near.find(looksBoxed) ??
    near.find((at) => /item|row|card|entry|tile/i.test(at.className) && at !== near[0]) ??
    boxes[0] ??
    null
  );
}

// A card may lay itself out as a list, so that its title's item is only a part of it. This is the card, or else null.
function cardAround(unit: Element, anchor: Element) {
  if (isCard(unit) || looksBoxed(unit) || roleOf(unit) === "row") return null;
  const isWhole = (box) => isCard(box) || looksBoxed(box) || isRepeated(box, anchor);
  const card = ancestorsOf(unit).find((box) => endsRecords(box) || isWhole(box));
  return endsRecords(card) ? null : card;
}

function hasPeerOfSameShape(unit: Element) {
  const shapeOf = (box) => childrenOf(box).map((child) => child.localName);
  const [first] = shapeOf(unit);
  return childrenOf(parentOf(unit)).some(
    (other) => other !== unit && areAlike(other, unit) && shapeOf(other)[0] === first,
  );
}

// The record, or the card around it that it may be only a part of.
// `query` is what the unit was found as.
export function widestRecord(unit: Element, query: Query) {
  const anchor = saying(unit, query.name)[0] ?? unit;
  // With its like beside it, it is a record itself. But a card is more than its bare title.
  const isBareTitle = query.kind === "card" && folded(wordsOf(unit)) === folded(query.name);
  const marked = query.kind === "card" && nearest(unit, isCard);
  if (marked && wordsOf(marked).startsWith(wordsOf(unit))) return marked;
  const isOneOfMany = hasPeerOfSameShape(unit) && !isBareTitle;
  return (!isOneOfMany && cardAround(unit, anchor)) || unit;
}

// The text that says which one it is.
export function keyOf(unit: Element) {
  const cell = roleOf(unit) === "row" ? leadingCellOf(unit) : null;
  const title = cell ?? descendantsOf(unit).find((one) => isHeading(one) && wordsOf(one)) ?? unit;
  const link = descendantsOf(title).find((one) => roleOf(one) === "link" && hasWords(wordsOf(one)));
  if (link && wordsOf(title).startsWith(wordsOf(link))) return wordsOf(link);
  const [whole, ...pieces] = piecesOf(title).filter(hasWords);
  return (cell && !whole ? wordsOfCell(cell) : pieces.findLast((piece) => whole.startsWith(piece))) ?? whole ?? "";
}

function isTitleOf(unit: Element, anchor: Element) {
  const isTitle = (at) => isInside(at, unit) && at !== unit && (isHeading(at) || at.matches(MARKUP.title));
  const letters = (text) => folded(text).replace(/^[^\p{L}]+/u, "");
  const leads = [folded, letters].some((form) => form(wordsOf(unit)).startsWith(form(wordsOf(anchor))));
  return leads || nearest(anchor, isTitle) !== null;
}

function keyCellOf(row: Element, column: string) {
  const [header] = column ? headerCalled(tableAround(row), column) : [];
  return header ? cellUnder(header, row) : leadingCellOf(row);
}

const hasInput = remembered((row) => row.querySelector("input:not([type=checkbox])") !== null);

function* rowsCalled(root: Root, query: Query) {
  const name = folded(query.name);
  const may = mayHold(root, query.name);
  const rows = rowsIn(root, (row) => may(row) || hasInput(row));
  const isWhole = (cell) => cell && folded(wordsOfCell(cell)) === name;
  const isPiece = (cell) => cell && saysAsPiece(cell, name);
  // Whole or beside a badge: a row that has become two is two. A cell that holds the data table only lays out the page.
  const isKey = (cell) =>
    (isWhole(cell) || isPiece(cell)) && ![...cell.querySelectorAll("table:has(th)")].some(isPiece);
  yield rows.filter((row) => isKey(keyCellOf(row, query.keyColumn)));
  if (!query.loose && query.purpose !== "none") return;
  if (query.keyColumn && query.purpose === "none") return;
  // A row that lays out the page has the words of every row in it.
  if (!query.keyColumn)
    yield innermost(rows.filter((row) => cellsOf(row).some((cell) => isWhole(cell) || isPiece(cell))));
  const hasWordsOfName = (cell) => cell && placeOfWords(query.name, wordsOf(cell)) >= 0;
  const cellsToRead = (row) => (query.keyColumn ? [keyCellOf(row, query.keyColumn)] : cellsOf(row));
  if (query.loose) yield rows.filter((row) => cellsToRead(row).some(hasWordsOfName));
}

function* boxesCalled(root: Root, query: Query) {
  const inScope = (unit) => unit && unit !== startOf(root) && isWithin(unit, startOf(root));
  const anchors = saying(root, query.name).filter((anchor) => !nearest(anchor, "tr, [role=row]"));
  const recordOf = (anchor) => {
    const unit = unitAround(anchor);
    const card = unit && query.kind === "card" && !hasPeerOfSameShape(unit) && cardAround(unit, anchor);
    return card && wordsOf(card).startsWith(wordsOf(anchor)) && inScope(card) ? card : unit;
  };
  const pairs = anchors.map((anchor) => [recordOf(anchor), anchor]).filter(([unit]) => inScope(unit));
  const marked = withRole(root, [...UNITS, "group", "region"]).filter((one) => roleOf(one) !== "row" && isSeen(one));
  const labelled = marked.filter((one) => folded(accessibleNameOf(one)) === folded(query.name));
  const titled = unique([
    ...labelled,
    ...pairs.filter(([unit, anchor]) => isTitleOf(unit, anchor)).map(([unit]) => unit),
  ]);
  // A menu's entry with the same word is not a record.
  const inContent = titled.filter(
    (unit) => !nearest(unit, "nav, [role=navigation], [role=menu], [role=listbox]") && wordsOf(unit) !== query.name,
  );
  yield innermost(inContent.length ? inContent : titled);
  if (query.loose || query.purpose === "none") yield innermost(pairs.map(([unit]) => unit));
  if (!query.loose) return;
  const units = [...marked, ...select(root, MARKUP.card).filter(isSeen)];
  yield innermost(units.filter((unit) => placeOfWords(query.name, wordsOf(unit)) >= 0));
}

function hasCells(row: Element, cells: Query["cells"], doubt: Doubt) {
  return cells.every(({ column, text }) => {
    const headers = headerCalled(tableAround(row), column);
    if (headers.length !== 1) doubt(`the table has ${headers.length || "no"} columns "${column}"`);
    const cell = headers.length === 1 && cellUnder(headers[0], row);
    if (!cell || !hasSignsOf(text, wordsOfCell(cell))) return false;
    const isStruck = (part: Element) =>
      folded(wordsOf(part)) === folded(text) && formatsOf(part, "").includes("struck");
    const isBeforeBadge = () =>
      saysAsPiece(cell, folded(text)) &&
      folded(wordsOf(cell)).startsWith(folded(text)) &&
      !descendantsOf(cell).some(isStruck);
    return folded(wordsOfCell(cell)) === folded(text) || (text !== "" && isBeforeBadge());
  });
}

function allUnits(root: Root, query: Query, doubt: Doubt) {
  const start = startOf(root);
  const isContent = (unit) => !isInMargin(unit, root);
  const rows = rowsIn(root).filter((row) => !isTotalRow(row) && isContent(row));
  const isTabular = tablesIn(root).some(isContent) || (tableAround(start) && !nearest(start, "td, th"));
  if (query.kind === "row" && isTabular) return rows;
  const cards = query.kind === "card" ? outermost(select(root, `article, ${MARKUP.card}`).filter(isSeen)) : [];
  if (cards.length) return cards;
  if (start === root) {
    const items = hasRole(start, ["table", "grid", "treegrid"]) ? rows : itemsOf(start);
    if (items === null) doubt("there is no telling what the items of this list are");
    return items ?? [];
  }
  if (query.kind === "card" && query.purpose === "none")
    doubt("nothing on this page is marked as a card, so there is no counting them");
  const marked = withRole(root, query.kind === "card" ? ["article"] : ["listitem", "article"]);
  return outermost(marked.filter((unit) => isSeen(unit) && isContent(unit)));
}

export function* findUnits(root: Root, query: Query, doubt: Doubt) {
  if (query.cells) return yield rowsIn(root).filter((row) => hasCells(row, query.cells, doubt));
  if (!query.name) return yield allUnits(root, query, doubt);
  const [rows, boxes] = [rowsCalled(root, query), boxesCalled(root, query)];
  const order = query.kind === "row" ? [rows, boxes] : [boxes, rows];
  const fits = (unit) => !query.keyColumn || roleOf(unit) === "row" || !tablesIn(root).length;
  // They take turns, and neither looks further than it is asked to.
  while (order.length) {
    const search = order.shift();
    const next = search.next();
    if (next.done === true) continue;
    yield next.value.filter(fits);
    order.push(search);
  }
}

// The smallest record around a text: `"Edit" next to "Bob"`.
export function* findAround(root: Root, query: Query) {
  if (!query.keyColumn) yield innermost(saying(root, query.name).map(unitAround).filter(Boolean));
  yield* findUnits(root, { ...query, kind: "row" }, () => {});
}

// The column in which a row says a name, for the recorder to store.
export function columnSaying(row: Element, said: string) {
  const cells = roleOf(row) === "row" && tableAround(row) ? [leadingCellOf(row), ...cellsOf(row)].filter(Boolean) : [];
  const cell =
    cells.find((one) => folded(wordsOfCell(one)) === folded(said) || saysAsPiece(one, folded(said))) ??
    cells.find((one) => placeOfWords(said, wordsOf(one)) >= 0);
  return cell ? columnNameOf(cell) : "";
}

// The cells under a header: of one row, or of every row of a table.
export function* findCells(root: Root, query: Query, doubt: Doubt) {
  const start = startOf(root);
  const rows = roleOf(start) === "row" ? [start] : rowsIn(root).filter((row) => !isTotalRow(row));
  if (!query.name) return yield rows.flatMap(cellsOf);
  yield rows.flatMap((row) => {
    const headers = tableAround(row) ? headerCalled(tableAround(row), query.name) : [];
    if (headers.length > 1) doubt(`the table has ${headers.length} columns "${query.name}"`);
    return (headers.length === 1 && cellUnder(headers[0], row)) || [];
  });
}
