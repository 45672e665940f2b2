// Values that are made when a test runs, and their spellings for URLs, bodies and selectors.
import { randomInt } from "node:crypto";
import * as settings from "../settings";

type Names = Record<string, string[]>;

export const MADE_UP = new Map<string, string>();
const FIELD = "YYYY|YY|MMMM|MMM|MM|M|DD|Do|D|dddd|ddd";
const MONTHS = "January February March April May June July August September October November December".split(" ");
const DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split(" ");
const short = (names: string[]) => names.map((name) => name.slice(0, 3));
const ENGLISH: Names = { MMMM: MONTHS, MMM: short(MONTHS), dddd: DAYS, ddd: short(DAYS) };
const ENCODINGS = {
  path: (text: string) => text.replace(/[^/@:,]+/g, encodeURIComponent),
  query: encodeURIComponent,
  json: (text: string) => JSON.stringify(text).slice(1, -1),
  xml: (text: string) => text.replace(/[&<>"']/g, (one) => `&#${one.charCodeAt(0)};`),
  pointer: (text: string) => text.replaceAll("~", "~0").replaceAll("/", "~1"),
  "css string": (text: string) => text.replace(/["'\\]/g, "\\$&"),
  "css name": (text: string) => text.replace(/[^\p{L}\p{N}_-]/gu, "\\$&"),
  xpath: String,
};
let ahead = 0;

export function forgetValues(): void {
  MADE_UP.clear();
  ahead = 0;
}

function madeUp(key: string, value: string): string {
  if (!MADE_UP.has(key)) MADE_UP.set(key, value);
  return MADE_UP.get(key) ?? value;
}

/** Ten letters and digits: the same within a test, and new in the next. */
export function unique(name: string): string {
  return madeUp(`text ${name}`, randomInt(10, 36).toString(36) + randomInt(10) + randomInt(36 ** 7, 36 ** 8).toString(36));
}

export function uniqueDigits(name: string): string {
  return madeUp(`digits ${name}`, String(randomInt(1e8, 1e9)));
}

/** On the clock that the test has set, if it has. */
export function now(): Date {
  return new Date(Date.now() + ahead);
}

export function moveNow(milliseconds: number): void {
  ahead += milliseconds;
}

/** What a clock in the tests' time zone shows at that moment, as if it were UTC. */
export const wallClock = (moment: Date) =>
  new Date(`${moment.toLocaleString("sv-SE", { timeZone: settings.TIMEZONE ?? undefined }).replace(" ", "T")}Z`);

/** The date so many days from today. A range names what its ends share only once: `May 3 - 5, 2027`. */
export function day(offset: number, options: { until?: number; separator?: string; format?: string; names?: Names } = {}): string {
  const { until = offset, separator = " - ", format = "YYYY-MM-DD", names = ENGLISH } = options;
  const [first, last] = [offset, until].map((days) => new Date(wallClock(now()).getTime() + days * 86_400_000));
  // A word that is not made of fields is plain text.
  const fields = (format.match(/\[[^\]]*\]|[A-Za-z]+|./gsu) ?? []).flatMap((piece) => {
    if (new RegExp(`^(${FIELD}|T)+$`).test(piece)) return piece.match(new RegExp(`${FIELD}|T`, "g")) ?? [];
    return /^[A-Za-z]/.test(piece) ? [`[${piece}]`] : [piece];
  });
  const [starts, ends] = [first, last].map((date) => fields.map((field) => written(field, date, names)));
  if (starts.join("") === ends.join("")) return starts.join("");
  const sameYear = first.getUTCFullYear() === last.getUTCFullYear();
  const differing = !sameYear ? "DdMY" : first.getUTCMonth() !== last.getUTCMonth() ? "DdM" : "Dd";
  const places = fields.flatMap((field, at) => (differing.includes(field[0]) ? [at] : []));
  const [begin, end] = fields.some((one) => one.startsWith("MMM")) ? [places[0], Math.max(...places) + 1] : [0, fields.length];
  const mark = fields.slice(end, end + 1).filter((one) => ".日일".includes(one));
  return [...starts.slice(0, end), ...mark, separator, ...ends.slice(begin)].join("");
}

function written(field: string, date: Date, names: Names): string {
  const day = date.getUTCDate();
  if (names[field]) return names[field][field[0] === "M" ? date.getUTCMonth() : (date.getUTCDay() + 6) % 7];
  if (field === "Do") return day + ((day < 11 || day > 13 ? ["", "st", "nd", "rd"][day % 10] : "") || "th");
  const number = { Y: date.getUTCFullYear() % 10 ** field.length, M: date.getUTCMonth() + 1, D: day }[field[0]];
  return number === undefined ? field.replace(/^\[(.*)\]$/s, "$1") : String(number).padStart(field.length, "0");
}

/** Unlike Playwright's base URL, this one keeps its own path and query. */
export function url(path: string, base?: string | null): string {
  if (/^(https?:\/\/|about:blank$)/i.test(path)) return path;
  const whole = new URL(base || settings.BASE_URL);
  const own = new URL(`/${path.replace(/^\/+/, "")}`, whole);
  if (own.pathname !== "/") whole.pathname = whole.pathname.replace(/\/+$/, "") + own.pathname;
  return Object.assign(whole, { search: own.search || whole.search, hash: own.hash }).href;
}

/** So that it stays text in a URL, a body or a selector. */
export function encoded(text: string, syntax: keyof typeof ENCODINGS): string {
  if (syntax === "xpath" && /["']/.test(text)) throw new Error(`XPath has no escape for the quote in ${text}`);
  return ENCODINGS[syntax](text);
}

export function asJson(value: unknown): string {
  return JSON.stringify(value);
}

export function utf8(text: string): Buffer {
  return Buffer.from(text);
}

export function contentTypeOf(body: string): string {
  try {
    JSON.parse(body);
    return "application/json";
  } catch {
    return "text/plain; charset=utf-8";
  }
}
