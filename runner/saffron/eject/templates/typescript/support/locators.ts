// Locators for what getByRole cannot say. finder.js searches the page for them, as Saffron did.
import type { FrameLocator, Locator, Page } from "@playwright/test";

export type Scope = Page | Locator | FrameLocator;
type Details = Record<string, unknown>;

/** The element that a person would call so, as in `find(page, "row", "Ines")`. The README lists the details. */
export function find(scope: Scope, kind: string, name?: string | RegExp | null, details: Details = {}): Locator {
  const naming = name instanceof RegExp ? { name: name.source, text: name } : { name: name ?? undefined };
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

function askFinder(scope: Scope, verb: string, argument: unknown): Locator {
  const text = JSON.stringify(argument, (_, value) => (value instanceof RegExp ? [value.source, value.flags, true] : value));
  return scope.locator(`saffron=${verb}:${text.replace(/[%:]/g, encodeURIComponent)}`);
}
