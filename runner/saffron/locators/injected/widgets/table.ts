// Tables and grids: their rows, their headers, and the cell under a header.

import { accessibleNameOf } from "../accessible_name";
import { ROLES, WORDS } from "../config";
import { faceOf, saysAsPiece } from "../names";
import { folded, normalizedName } from "../normalize";
import { hasRole, isControl, isField, isTickable, nearestWithRole, roleOf, withRole } from "../roles";
import { hasWords, linesIn, plain, textOf, wordsOf } from "../text";
import { boxOf, remembered } from "../cache";
import { bestGroup, outermost, partsOf, spanning, startOf, unique } from "../search_area";
import { ancestorsOf, childrenOf, descendantsOf, isInside, nearest, parentOf } from "../tree";
import { isSeen } from "../visibility";

const isTable = (element: Element) => hasRole(element, ROLES.tables);
const isCell = (element: Element) => hasRole(element, ROLES.cells);
const hasLetters = (element: Element) => /\p{L}/u.test(wordsOf(element));
const ownCells = (row: Element): Element[] =>
  row.cells ? [...row.cells] : outermost(descendantsOf(row).filter(isCell));
const isDataRow = (row: Element) => ownCells(row).some((cell) => roleOf(cell) !== "columnheader");
const drawnRows = remembered((table) =>
  table.rows ? [...table.rows] : withRole(table, ["row"]).filter((row) => nearest(row, isTable) === table),
);

// Libraries keep a header in view by drawing it as a table of its own. The box around both halves is then the table.
const wholeTable = remembered((table) => {
  const isBody = (one) =>
    drawnRows(one).some(isDataRow) && !drawnRows(one).some((row) => !isDataRow(row) && isSeen(row));
  const isHead = (one) => drawnRows(one).length > 0 && !drawnRows(one).some(isDataRow);
  if (!isHead(table) && !isBody(table) && drawnRows(table).length) return table;
  for (const around of ancestorsOf(table).slice(0, 6)) {
    const halves = outermost(descendantsOf(around).filter(isTable));
    if (halves.length > 1)
      return halves.length === 2 && isHead(halves[0]) && (isBody(halves[1]) || !drawnRows(halves[1]).length)
        ? around
        : table;
  }
  return table;
});

export const tablesIn = (root: Root) => unique(withRole(root, ROLES.tables).filter(isSeen).map(wholeTable));
export const halvesOf = (table: Element) =>
  isTable(table) ? [table] : outermost(descendantsOf(table).filter(isTable));
export const tableAround = (element: Element) =>
  nearest(element, isTable) ? wholeTable(nearest(element, isTable)) : null;

const headersOf = remembered((table) =>
  halvesOf(table)
    .flatMap(drawnRows)
    .filter((row) => !isDataRow(row) && !isTotalRow(row)) // a footer may repeat them
    .flatMap(ownCells),
);

export const cellsOf = (row: Element) =>
  partsOf(row)
    .flatMap(ownCells)
    .filter((cell) => cell.checkVisibility())
    .sort((a, b) => (partsOf(row).length > 1 ? boxOf(a).left - boxOf(b).left : 0));

// Whether it says that there is nothing: "No films yet" does, and the title "No Time to Die" does not.
// Null when there is no telling, as with "No milk".
export function saysNothingIsThere(element: Element) {
  if (!WORDS.nothingHere.test(wordsOf(element)) || descendantsOf(element).some(isTickable)) return false;
  const line = linesIn(textOf(element)).find((one) => WORDS.nothingHere.test(one)) ?? wordsOf(element);
  if (WORDS.surelyNothing.test(line)) return true;
  if (/^\S+ \p{Lu}\p{Ll}/u.test(line)) return false;
  return WORDS.startsWithPlural.test(line) || null;
}

// One cell across the table says "No data", or heads a group. It is no record.
function isNotice(row: Element, table: Element) {
  const cells = ownCells(row);
  const span = cells.length === 1 ? (cells[0].colSpan ?? Number(cells[0].ariaColSpan)) : 1;
  if (cells.length === 1 && (span > 1 || headersOf(table).length > 1) && !row.ariaRowIndex) return true;
  return (
    drawnRows(nearest(row, isTable)).length < 4 &&
    cells.filter(wordsOf).length === 1 &&
    saysNothingIsThere(row) !== false
  );
}

// The records in a scope, from the top. `may` rules rows out before they are measured.
export function rowsIn(root: Root, may: ElementTest = () => true) {
  const start = startOf(root);
  const tables = unique([nearest(start, isTable), ...withRole(root, ROLES.tables)].filter(Boolean));
  const inScope = (row) => partsOf(start).some((part) => row !== part && isInside(row, part));
  return (isTable(start) ? [start] : tables).flatMap((table) => {
    const all = drawnRows(table);
    const rows = all.filter(
      (row) => may(row) && inScope(row) && isDataRow(row) && isSeen(row) && !isNotice(row, wholeTable(table)),
    );
    if (table.rows) return rows;
    // A grid draws its pinned columns as rows of their own, and keeps no order in the document.
    const byIndex = Map.groupBy(all, (row) => row.ariaRowIndex ?? row);
    const whole = unique(rows.map((row) => byIndex.get(row.ariaRowIndex ?? row))).map((parts) =>
      spanning(parts.find(isSeen), parts),
    );
    return whole.sort((a, b) => boxOf(a).top - boxOf(b).top);
  });
}

export const isTotalRow = (row: Element) => parentOf(row).nodeName === "TFOOT";

export function* headersCalled(headers: Element[], said: string) {
  const name = folded(said);
  yield headers.filter((header) => folded(faceOf(header)) === name || folded(accessibleNameOf(header)) === name);
  yield headers.filter((header) => normalizedName(faceOf(header)) === normalizedName(said));
  // A header also holds sort controls, and the number of its place in the sort.
  yield headers.filter((header) => saysAsPiece(header, name));
  yield headers.filter((header) => !wordsOf(header) && folded(plain(header.textContent)) === name);
}

export const headerCalled = (table: Element, said: string) => bestGroup(headersCalled(headersOf(table), said));

function columnOf(cell: Element) {
  if (cell.ariaColIndex) return Number(cell.ariaColIndex) - 1;
  const before = ownCells(nearestWithRole(cell, "row"));
  return before.slice(0, before.indexOf(cell)).reduce((sum, one) => sum + (one.colSpan ?? 1), 0);
}

// As a person finds it, by looking down from the header. Where a narrow window stacks the cells, by counting.
export function cellUnder(header: Element, row: Element) {
  const [cells, box] = [cellsOf(row), boxOf(header)];
  const sideBySide = cells.length < 2 || boxOf(cells[0]).left !== boxOf(cells.at(-1)).left;
  const headed = headersOf(tableAround(header)).map((one) => boxOf(one).left);
  const aligned = cells.every((cell) => headed.some((left) => Math.abs(left - boxOf(cell).left) < 20));
  if (!sideBySide || !aligned || box.width <= 1 || header.ariaColIndex)
    return cells.find((cell) => columnOf(cell) === columnOf(header)) ?? null;
  const shared = (cell) => Math.min(boxOf(cell).right, box.right) - Math.max(boxOf(cell).left, box.left);
  return cells.find((cell) => shared(cell) > Math.min(boxOf(cell).width, box.width) / 2) ?? null;
}

// The name of the column that an element is in.
export function columnNameOf(element: Element) {
  const [cell, row] = [nearest(element, isCell), nearestWithRole(element, "row")];
  const table = cell && row && tableAround(row);
  const header = table && headersOf(table).findLast((one) => cellUnder(one, row) === cell);
  const named = header && descendantsOf(header).findLast(hasLetters);
  return header ? wordsOf(named ?? header) : "";
}

// A cell that holds one field says what the field holds.
export function wordsOfCell(cell: Element) {
  const isTypedIn = (one) => isField(one) && one.matches("input:not([type=checkbox], [type=radio], [type=password])");
  const fields = descendantsOf(cell).filter(isTypedIn);
  return wordsOf(cell) || (fields.length === 1 ? plain(fields[0].value) : "");
}

// The cell that says which record a row is: its header, or the first with words.
export function leadingCellOf(row: Element) {
  const cells = cellsOf(row);
  return (
    cells.find((cell) => roleOf(cell) === "rowheader" && wordsOf(cell)) ??
    cells.find((cell) => hasWords(wordsOfCell(cell))) ??
    null
  );
}

// A click on a column is a click on what sorts it.
export function sorterOf(header: Element) {
  const controls = descendantsOf(header).filter((one) => isControl(one) && isSeen(one));
  const sorting = controls.filter((one) => WORDS.sort.test(accessibleNameOf(one)));
  const sorter = controls.find(hasLetters) ?? (sorting.length === 1 ? sorting[0] : null);
  return sorter ?? childrenOf(header).flatMap(descendantsOf).findLast(hasLetters) ?? header;
}
