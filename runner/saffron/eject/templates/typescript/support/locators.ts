// Locators for what getByRole cannot say. finder.js searches the page for them, as Saffron did.
import type { FrameLocator, Locator, Page } from "@playwright/test";
import { matching } from "./patterns";

export type Scope = Page | Locator | FrameLocator;
type Details = Record<string, unknown>;

/** The element that a person would call so, as in `find(page, "row", "Ines")`. The README lists the details. */
export function find(scope: Scope, kind: string, name?: string | RegExp | null, details: Details = {}): Locator {
  const text = kind === "text" && typeof name === "string" ? matching(name, details.match ?? "words") : undefined;
  const naming = name instanceof RegExp ? { name: name.source, text: name, match: "regex" } : { name: name ?? undefined, text };
  return askFinder(scope, "find", { kind, purpose: "act", ...naming, ...details });
}

/** Those whose visible text fits, or that of one of their parts. */
export function saying(elements: Locator, pattern: RegExp): Locator {
  return askFinder(elements, "has-part", pattern);
}

/** Every element and field that shows the text. */
export function showing(scope: Scope, pattern: RegExp): Locator {
  return askFinder(scope, "showing", pattern);
}

/** Their `count`, their `texts` from the top, and in `readings` what a person sees of each. */
export async function readAll(elements: Locator): Promise<{ count: number; texts: string[]; readings: any[] }> {
  if (!(await elements.count())) return { count: 0, texts: [], readings: [] };
  const collected = askFinder(elements.first(), "begin").or(askFinder(elements, "collect"));
  return JSON.parse((await collected.or(askFinder(elements.first(), "report", { texts: true })).getAttribute("report")) ?? "");
}

export function askFinder(scope: Scope, verb: string, argument: unknown = null): Locator {
  const text = JSON.stringify(argument, (_, value) => (value instanceof RegExp ? [value.source, value.flags, true] : value));
  return scope.locator(`saffron=${verb}:${text.replace(/[%:]/g, encodeURIComponent)}`);
}
