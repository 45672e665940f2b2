// Types that the modules here share.

/** Passed in by locators/selector_engine.py. */
declare const CONFIG: {
  roles: Record<string, string[]>;
  kinds: Record<string, string[][]>;
  byRole: Record<"controls" | "landmarks" | "boxes", string[]>;
  strategies: Record<string, string>;
  words: Record<string, string>;
  testIdAttribute: string;
};

/** Taken from aria-query by tools/bundle.mjs. */
declare module "aria-tables" {
  /** For each tag, its roles from the narrowest selector to the widest. */
  export const implicitRoles: Record<string, [selector: string, role: string][]>;
  export const roleNames: string[];
}

/** Where a search looks. */
type Root = Element | Document;
/** A regular expression's source and flags, and whether it is tried on text that has no edge marks. */
type PatternSource = [source: string, flags: string, onPlainText: boolean];
type Pattern = { test(text: string): boolean; ignoreCase?: boolean };
type Area = { left: number; top: number; right: number; bottom: number };
type ElementTest = (element: Element) => unknown;
/** Hears why the page cannot be read with certainty. */
type Doubt = (reason: string) => void;
/** Yields groups of elements, from the best fit to the worst. */
type Groups = Iterable<Element[]>;

/** A target as locators/query.py sends it. The fields are those of `Target`, and the query's purpose. */
interface Query {
  kind: string;
  purpose?: "act" | "one" | "all" | "none" | "scope" | "rivals";
  strategy?: string;
  name?: string;
  role?: string;
  loose?: boolean;
  match?: "contains" | "words" | "exact" | "regex";
  text?: PatternSource;
  hasText?: PatternSource;
  keyColumn?: string;
  cells?: { column: string; text: string }[];
  date?: string;
  form?: string;
  besides?: { role: string; name: string }[];
  nth?: number;
  scopeName?: string;
  said?: string;
  mayBeSeveral?: boolean;
}

/** A target as the generator proposes it, in the JSON of `Target`. */
interface Proposed extends Pick<Query, "kind" | "name" | "match" | "keyColumn" | "nth"> {
  text?: string;
  selector?: string;
  testId?: string;
  within?: Proposed;
}

// The engine tells elements apart by selector and role, which TypeScript cannot follow. So what only some kinds of
// element have is declared as optional on all.
interface Element
  extends Partial<
    Pick<HTMLElement, "blur" | "dataset" | "focus" | "inert" | "innerText" | "inputMode" | "isContentEditable" | "lang"> &
      Pick<HTMLInputElement, "checked" | "form" | "formAction" | "indeterminate" | "name" | "placeholder"> &
      Pick<HTMLInputElement, "labels" | "readOnly" | "type" | "validationMessage" | "validity" | "value"> &
      Pick<HTMLSelectElement, "multiple" | "options" | "selectedOptions" | "size"> &
      Pick<HTMLOptionElement, "label" | "selected"> &
      Pick<HTMLLabelElement, "control" | "htmlFor"> &
      Pick<HTMLAnchorElement, "hash" | "href"> &
      Pick<HTMLImageElement, "complete" | "loading" | "naturalWidth"> &
      Pick<HTMLTableCellElement, "colSpan" | "scope"> &
      Pick<HTMLTableElement, "rows"> &
      Pick<HTMLTableRowElement, "cells"> &
      Pick<HTMLDetailsElement, "open"> &
      Pick<HTMLSlotElement, "assignedNodes">
  > {}

// And so is what only some kinds of node have.
interface Node {
  assignedSlot?: HTMLSlotElement | null;
  data?: string;
  host?: Element;
  getRootNode(): Document;
}

interface Window {
  /** Exposed by browser/session.py while a scenario is recorded. */
  saffronTimerFired?(timer: object): void;
}
