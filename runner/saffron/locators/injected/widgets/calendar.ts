// Month grids: which day each cell is, and how to turn to another month.
import { WORDS } from "../config";
import { MARKUP } from "../markup";
import { hasNameLike } from "../names";
import { isControl } from "../roles";
import { ownTextsOf, plain, wordsOf } from "../text";
import { boxOf, remembered } from "../cache";
import { everythingIn, innermost, unique } from "../search_area";
import { ancestorsOf, areNested, descendantsOf, isInside, nearest, parentOf } from "../tree";
import { isFloating, isSeen, isThere } from "../visibility";

const DAYS_IN_A_GRID = 28;
const DATE_ATTRIBUTES = ["aria-label", "title", "data-date", "data-day", "data-value", "datetime"];

const monthNames = remembered((html) => {
  const language = /^[a-z]{2,3}(-[a-z]{2})?$/i.test(html.lang) ? html.lang : "en";
  const locales = Intl.DateTimeFormat.supportedLocalesOf([language, "en"]);
  const names = new Map();
  for (const locale of locales) {
    for (let month = 0; month < 12; month++) {
      for (const style of ["long", "short"] as const) {
        const name = new Date(2000, month, 15).toLocaleString(locale, { month: style });
        names.set(name.toLowerCase().replace(".", ""), month + 1);
      }
    }
  }
  return names;
});

// The months that a text names, each with its year, in either order.
function monthsIn(text: string) {
  const names = monthNames(document.documentElement);
  const months = (text.toLowerCase().match(/\p{L}+/gu) ?? []).map((word) => names.get(word)).filter(Boolean);
  const years = (text.match(/(?<!\d)(19|20|21)\d\d(?!\d)/g) ?? []).map(Number);
  return years.length ? months.map((month, at) => (years[at] ?? years[0]) * 12 + month - 1) : [];
}

// A heading's month and year may each be a field.
function headingText(box: Element, days: Element[]) {
  const textIn = (part: Element) => {
    if (part.nodeName === "SELECT") return part.selectedOptions[0]?.label ?? "";
    return part.nodeName === "INPUT" ? part.value : ownTextsOf(part).join("");
  };
  const parts = [box, ...descendantsOf(box)].filter((one) => !days.includes(one) && isSeen(one));
  return plain(parts.map(textIn).join(" "));
}

// The month that a cell itself gives, in a label or an attribute.
function monthOfCell(day: Element) {
  const holders = [day, ...ancestorsOf(day).slice(0, 3)].filter((one) => wordsOf(one) === wordsOf(day));
  for (const value of holders.flatMap((one) => DATE_ATTRIBUTES.map((key) => one.getAttribute(key) ?? ""))) {
    const iso = /\d{4}-\d\d-\d\d/.exec(value);
    const [month] = iso ? [monthNumber(iso[0])] : monthsIn(value);
    if (month) return month;
  }
  return null;
}

// Runs of days that count up from 1. Week numbers and the ends of the months around fall outside them.
function runsOf(cells: Element[]) {
  const runs = [];
  for (const cell of cells) {
    const number = Number(wordsOf(cell));
    if (cell.matches("th, [class*=week i]:not([class*=weekend i]), [role=rowheader]") && !monthOfCell(cell)) continue;
    if (number === 1) runs.push([cell]);
    else if (runs.at(-1)?.length === number - 1) runs.at(-1).push(cell);
  }
  return runs.filter((run) => run.length >= DAYS_IN_A_GRID);
}

// Each month that is shown: its days in order, its number counted from year 0, and the box that says so.
export function monthsShown(root: Root) {
  const numbered = everythingIn(root).filter(
    (one) => !one.childElementCount && /^\s*0?([1-9]|[12]\d|3[01])\s*$/.test(one.textContent) && wordsOf(one),
  );
  const runs = numbered.length < DAYS_IN_A_GRID ? [] : runsOf(numbered.filter((one) => one.nodeName !== "OPTION"));
  return runs.flatMap((days) => {
    const grid = nearest(days[0], (at) => isInside(days.at(-1), at));
    const labelled = monthOfCell(days[14]);
    for (const box of [grid, ...ancestorsOf(grid).slice(0, 6)]) {
      const named = unique(monthsIn(headingText(box, numbered)));
      const inBox = runs.filter((run) => isInside(run[0], box));
      if (named.length)
        return named.length === inBox.length || labelled
          ? [{ days, box, month: labelled ?? named[inBox.indexOf(days)] }]
          : [];
    }
    return labelled ? [{ days, box: parentOf(grid) ?? grid, month: labelled }] : [];
  });
}

export const calendarsIn = (root: Root) => unique(monthsShown(root).map(({ box }) => box));

// The open calendar that is nearest to a field.
export function calendarFor(field: Element) {
  const gap = (box) => Math.hypot(boxOf(box).left - boxOf(field).left, boxOf(box).top - boxOf(field).top);
  const all = calendarsIn(document);
  const floating = all.filter(isFloating);
  return (floating.length ? floating : all).sort((a, b) => gap(a) - gap(b))[0] ?? null;
}

const monthNumber = (date: string) => Number(date.slice(0, 4)) * 12 + Number(date.slice(5, 7)) - 1;

// A scope may be the bare grid, with its month written just outside it.
function monthsOf(root: Root) {
  const shown = monthsShown(root);
  return shown.length || !parentOf(root) ? shown : monthsShown(parentOf(root));
}

export function* findDays(root: Root, { date }: Query) {
  const days = monthsOf(root)
    .filter(({ month }) => month === monthNumber(date))
    .map(({ days: run }) => run[Number(date.slice(8)) - 1]);
  yield days.filter(Boolean);
}

// The button that turns the calendar a month towards a date.
export function turnerTowards(root: Root, date: string) {
  const shown = monthsOf(root);
  if (!shown.length || shown.some(({ month }) => month === monthNumber(date))) return null;
  const forwards = shown[0].month < monthNumber(date);
  const [words, markup] = forwards ? [WORDS.nextMonth, MARKUP.nextMonth] : [WORDS.previousMonth, MARKUP.previousMonth];
  const { box, days } = forwards ? shown.at(-1) : shown[0];
  for (const around of [box, ...ancestorsOf(box).slice(0, 3)]) {
    const parts = descendantsOf(around).filter(
      (one) => isThere(one) && !/^\d+$/.test(wordsOf(one)) && !isInside(days[0], one),
    );
    const named = parts.filter((one) => isControl(one) && hasNameLike(one, words));
    const [turner] = named.length ? named : innermost(parts.filter((one) => one.matches(markup)));
    if (turner) return turner;
  }
  return null;
}

// The day that a calendar's cell stands for, as an ISO date.
export function dayOf(cell: Element) {
  const number = /^\d\d?$/.test(wordsOf(cell)) && Number(wordsOf(cell));
  for (const { days, month } of number ? monthsShown(document) : []) {
    const grid = nearest(days[0], (at) => isInside(days.at(-1), at));
    if (!isInside(cell, grid)) continue;
    const isOwn = days.some((day) => areNested(day, cell));
    const itsMonth = isOwn ? month : month + (number > 15 ? -1 : 1); // the ends of the months around
    return new Date(Date.UTC(Math.floor(itsMonth / 12), itsMonth % 12, number)).toISOString().slice(0, 10);
  }
  return null;
}

export function turnsCalendar(element: Element) {
  const turners = calendarsIn(document).flatMap((box) => ["1000-01", "9999-01"].map((far) => turnerTowards(box, far)));
  return turners.some((turner) => turner && areNested(element, turner));
}
