// The assertions that Playwright lacks. Like its own, each is tried until it holds or the time is up.
import { expect, type Locator } from "@playwright/test";
import { script } from "./environment";
import { escaped, exactly, words } from "./patterns";
import { amount } from "./values";
import { eventually } from "./waiting";

type Reading = Record<"tag" | "type" | "placeholder" | "text" | "value", string> &
  Record<"options" | "chosen" | "states", string[]> &
  Record<"takesKeys" | "multiple", boolean>;
type Negated = { negated?: boolean };

const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

export async function read(element: Locator): Promise<Reading> {
  return element.evaluate(script("read"));
}

/** Its text or value, which must not be empty, without the term `after`. */
export async function textOf(element: Locator, { after = "" } = {}): Promise<string> {
  await expectThat(element, "text", (text) => without(text, after) !== "", "some text");
  return without((await read(element)).text, after);
}

/** What it shows: for a select that is the option's label, and for an editor its text. */
export async function expectValue(field: Locator, wanted: string | RegExp, { negated }: Negated = {}): Promise<void> {
  const plain = (text: string) => text.trim().replace(/\s+/g, " ");
  const fits = (value: string) => (typeof wanted === "string" ? plain(value) === plain(wanted) : wanted.test(value));
  await expectThat(field, "value", fits, `"${wanted}"`, negated);
}

export async function expectChosen(select: Locator, option: string, { negated }: Negated = {}): Promise<void> {
  await expectThat(select, "chosen", (chosen) => chosen.some((one) => exactly(option).test(one)), `"${option}"`, negated);
}

/** However the field writes it. */
export async function expectDate(field: Locator, isoDate: string, { negated }: Negated = {}): Promise<void> {
  await expectThat(field, "value", (text) => daysIn(text).includes(isoDate), isoDate, negated);
}

export async function expectState(element: Locator, state: string, { negated }: Negated = {}): Promise<void> {
  await expectThat(element, "states", (states) => states.includes(state), state, negated);
}

export async function expectDiffers(element: Locator, earlier: string, { after = "" } = {}): Promise<void> {
  const differs = (text: string) => !["", earlier].includes(without(text, after)) && !/\b(NaN|undefined|null)\b/.test(text);
  await expectThat(element, "text", differs, `another value than "${earlier}"`);
}

/** To the cent. */
export async function expectAmount(element: Locator, wanted: number): Promise<void> {
  await expectThat(element, "text", (text) => Math.abs(amount(text) - wanted) < 0.005001, `the amount ${wanted.toFixed(2)}`);
}

export async function expectEach(container: Locator, entries: (string | number)[]): Promise<void> {
  const texts = entries.map(String);
  const lists = (text: string, entry: string) => {
    const longer = texts.filter((other) => other !== entry && other.includes(entry)); // "Partly paid" is not "paid"
    return words(entry).test(longer.reduce((rest, other) => rest.replace(words(other), " "), text));
  };
  const part = (await read(container)).options.length ? "options" : "text";
  const listsAll = (said: string | string[]) => texts.every((entry) => lists([said].flat().join("\n"), entry));
  await expectThat(container, part, listsAll, `each of ${texts.join(", ")}`);
}

export async function expectAtLeast(elements: Locator, count: number): Promise<void> {
  if (count) await expect(elements.nth(count - 1)).toBeAttached();
}

export async function expectAtMost(elements: Locator, count: number): Promise<void> {
  await expect(elements.nth(count)).not.toBeAttached();
}

/** As dates, as amounts or as words, whichever all of them are. */
export async function expectSorted(elements: Locator, order: "ascending" | "descending"): Promise<void> {
  await eventually(async () => {
    const texts = (await elements.allInnerTexts()).map((text) => text.trim()).filter((text) => /[\p{L}\p{N}]/u.test(text));
    expect(new Set(texts).size, "different values, to show an order").toBeGreaterThan(1);
    const rising = order === "ascending" ? texts : [...texts].reverse();
    const isSorted = sortKeys(rising).some((keys) => keys.every((key, at) => at === 0 || keys[at - 1] <= key));
    expect(isSorted, `${texts.join(", ")} is ${order}`).toBe(true);
  });
}

/** Above it, or on its line and to its left. */
export async function expectBefore(earlier: Locator, later: Locator): Promise<void> {
  await eventually(async () => {
    const [one, other] = [await earlier.last().boundingBox(), await later.first().boundingBox()];
    const isBefore = one && other && (Math.abs(one.y - other.y) > 8 ? one.y < other.y : one.x < other.x);
    expect(isBefore, `${earlier} stands before ${later}`).toBe(true);
  });
}

async function expectThat<Part extends keyof Reading>(
  element: Locator,
  part: Part,
  fits: (found: Reading[Part]) => boolean,
  wanted: string,
  negated = false,
): Promise<void> {
  await eventually(async () => {
    const found = await read(element);
    const seen = found.type === "password" ? "another value" : JSON.stringify(found[part]);
    if (fits(found[part]) === negated) throw new Error(`expected ${negated ? "not " : ""}${wanted}, but saw ${seen} in ${element}`);
  });
}

function without(text: string, term: string): string {
  return term ? text.replace(new RegExp(`^${escaped(term)}(\\s*:\\s*|\\s+)`, "i"), "") : text;
}

/** The days that it may mean, as YYYY-MM-DD: 03/04/2027 is two. */
function daysIn(text: string): string[] {
  const iso = (...parts: number[]) => parts.map((part) => String(part).padStart(2, "0")).join("-");
  const [a, b, c] = (text.match(/\d+/g) ?? []).map(Number);
  const month = MONTHS.findIndex((name) => new RegExp(`\\b${name}`, "i").test(text)) + 1;
  if (month && b !== undefined) return [iso(Math.max(a, b), month, Math.min(a, b))];
  if (c === undefined) return [];
  const year = c < 100 ? c + 2000 : c;
  return a > 31 ? [iso(a, b, c)] : [iso(year, b, a), iso(year, a, b)];
}

function sortKeys(texts: string[]): (string | number)[][] {
  if (texts.every((text) => /\d{4}/.test(text) && daysIn(text).length)) {
    const readings = [0, -1].map((at) => texts.map((text) => daysIn(text).at(at) ?? ""));
    return readings.filter((days) => days.every((day) => Number(day.split("-")[1]) <= 12));
  }
  if (texts.every((text) => /^\D{0,4}\d[\d.,\s]*\D{0,4}$/.test(text))) return [texts.map(amount)];
  const lower = texts.map((text) => text.toLowerCase());
  return [lower, lower.map((text) => text.replace(/\d+/g, (number) => number.padStart(20, "0")))];
}
