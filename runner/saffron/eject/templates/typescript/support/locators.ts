// Locators for what getByRole cannot say. Most are searches in find.js.
import type { FrameLocator, Locator, Page } from "@playwright/test";

export type Scope = Page | Locator | FrameLocator;
type Role = Parameters<Page["getByRole"]>[0];

const TICKED: Role[] = ["checkbox", "radio", "switch"];
const CONTROLS: Role[] = ["button", "link", "tab", "menuitem", "option", "treeitem", ...TICKED];
const FIELDS: Role[] = ["textbox", "searchbox", "spinbutton", "combobox", "listbox", "slider", "radiogroup", ...TICKED];

const find = (scope: Scope, ...search: unknown[]) => scope.locator(`find=${JSON.stringify(search)}`);
const anyOf = (scope: Scope, roles: Role[], name?: RegExp) =>
  roles.map((role) => scope.getByRole(role, { name })).reduce((one, other) => one.or(other));

/** Anything to click, whatever its role. */
export function control(scope: Scope, name?: RegExp): Locator {
  return anyOf(scope, CONTROLS, name);
}

export function field(scope: Scope, name?: RegExp): Locator {
  return name ? anyOf(scope, FIELDS, name).or(scope.getByPlaceholder(name).visible()) : anyOf(scope, FIELDS);
}

export function searchField(scope: Scope): Locator {
  return scope.locator("input:is([type=search], [name=q], [placeholder*=search i]), [role=searchbox]").visible();
}

export function submitButton(scope: Scope): Locator {
  return scope.locator("[type=submit], form button:not([type])").visible();
}

export function closeButton(scope: Scope): Locator {
  return scope.getByRole("button", { name: /^\s*(close|dismiss|[x×✕✖]\s*$)/i });
}

export function fileInput(scope: Scope, label?: string): Locator {
  return find(scope, "fileInput", label);
}

export function optionsOf(select: Locator, name?: string): Locator {
  return find(select, "options", name);
}

/** The row that says `key` in that column, or else in its first. */
export function row(scope: Scope, key: string, options: { column?: string; partly?: boolean } = {}): Locator {
  return find(scope, "row", key, options.column, options.partly);
}

/** The row that has each value under its header. */
export function rowWith(scope: Scope, cells: Record<string, string>): Locator {
  return find(scope, "rowWith", cells);
}

/** Without headers, totals and a "No data" line. */
export function rows(scope: Scope): Locator {
  return find(scope, "rows");
}

/** Under that header: of one row, or of each row of a table. */
export function cell(scope: Scope, header?: string): Locator {
  return find(scope, "cell", header);
}

/** The card or list item with that title. */
export function card(scope: Scope, title: string, { partly = false } = {}): Locator {
  return find(scope, "card", title, partly);
}

export function cards(scope: Scope): Locator {
  return find(scope, "cards");
}

export function items(scope: Scope): Locator {
  return find(scope, "items");
}

/** A section, table, list, dialog or the like, by its label or its heading. */
export function box(scope: Scope, kind: string, name?: string): Locator {
  return find(scope, "box", kind, name);
}

/** The element with that label, the value beside that term, or the line `Total: 5`. */
export function valueOf(scope: Scope, term: string): Locator {
  return find(scope, "value", term);
}

export function errorOf(control: Locator): Locator {
  return find(control, "error");
}

export function mainHeading(scope: Scope): Locator {
  return find(scope, "heading");
}

export function calendarDay(scope: Scope, isoDate: string): Locator {
  return find(scope, "day", isoDate);
}

/** Those whose visible text fits, or that of one of their parts. */
export function saying(elements: Locator, pattern: RegExp): Locator {
  return find(elements, "saying", pattern.source, pattern.flags);
}

/** Whatever shows the text. Unless `textOnly`, also a field that holds it, and a picture that is called so. */
export function showing(scope: Scope, pattern: RegExp, { textOnly = false } = {}): Locator {
  return find(scope, "showing", pattern.source, pattern.flags, textOnly);
}
