// The assertions that Playwright lacks. Like its own, each is tried until it holds or the time is up.
import { inspect } from "node:util";
import { expect, type Locator, type Page } from "@playwright/test";
import { script } from "./environment";
import { readAll } from "./locators";
import { words } from "./patterns";
import { eventually } from "./waiting";

/** `claim` is one of those in claims.js, such as "to have the value". Returns what was seen. */
export async function expectThat(elements: Locator, claim: string, wanted: unknown, { negated = false } = {}): Promise<any> {
  return eventually(async () => {
    const { holds, seen } = await elements.page().evaluate(script("claims"), ["judge", await readAll(elements), claim, wanted, negated]);
    if (!holds) throw new Error(`expected ${elements} ${negated ? "not " : ""}${claim} ${inspect(wanted)}, but saw ${inspect(seen)}`);
    return seen;
  });
}

/** Its text or value, which must not be empty. */
export async function textOf(element: Locator): Promise<string> {
  return expectThat(element, "to differ from", "");
}

export async function expectEach(container: Locator, entries: (string | number)[]): Promise<void> {
  await expectThat(container, "to list", Object.fromEntries(entries.map((entry) => [entry, words(String(entry))])));
}

/** Above it, or on its line and to its left. */
export async function expectBefore(earlier: Locator, later: Locator): Promise<void> {
  await eventually(async () => {
    const [one, other] = [await earlier.last().boundingBox(), await later.first().boundingBox()];
    const isBefore = one && other && (Math.abs(one.y - other.y) > 8 ? one.y < other.y : one.x < other.x);
    expect(isBefore, `${earlier} stands before ${later}`).toBe(true);
  });
}

/** The one number in a text, or the one that has a currency: `$1,234.50` and `1.234,50 €` are the same. */
export async function amount(page: Page, text: string): Promise<number> {
  return eventually(() => page.evaluate(script("claims"), ["amount", text]));
}

/** As `amount`, for test data: 1.125 is a rate there, and no thousand. */
export async function figure(page: Page, text: string): Promise<number> {
  return /^-?\d+\.\d+$/.test(text) ? Number(text) : amount(page, text);
}
