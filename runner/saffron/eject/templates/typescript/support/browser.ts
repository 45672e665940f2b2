// What is around a page: its address, tabs, dialogs, downloads, console, clock, cookies and storage.
import { readFile } from "node:fs/promises";
import { unescape as unquote } from "node:querystring";
import { type Download, expect, type Page } from "@playwright/test";
import * as settings from "../settings";
import { urlSpellings, watcherOf } from "./network";
import { matching } from "./patterns";
import { day, moveNow, now, wallClock } from "./values";
import { eventually } from "./waiting";

type Stored = { value?: string | RegExp; negated?: boolean };

const until = (holds: () => unknown, wanted: string) => eventually(async () => expect(await holds(), wanted).toBeTruthy());
const contextsBeside = (page: Page) => page.context().browser()?.contexts() ?? [];
const originOf = (page: Page) => new URL("/", page.url().startsWith("http") ? page.url() : settings.BASE_URL).href;

/** The whole URL, or the part after the base URL. Letter case counts. */
export async function expectUrl(page: Page, wanted: string | RegExp, { match = "contains", ignoreQuery = false, negated = false } = {}) {
  const pattern = typeof wanted === "string" ? new RegExp(matching(wanted, match).source) : wanted;
  await expect(page).toHaveURL(({ href }) => {
    const spellings = urlSpellings(ignoreQuery ? href.replace(/\?[^#]*/, "") : href);
    return spellings.some((url) => pattern.test(url)) !== negated;
  });
}

/** Tabs count from 0, in the order in which they opened. */
export async function switchToTab(page: Page, index: number): Promise<Page> {
  const { tabs } = watcherOf(page.context());
  await until(() => tabs[index], `there is a tab ${index}`);
  await tabs[index].bringToFront();
  return tabs[index];
}

/** Returns the tab to go on in. */
export async function closeTab(page: Page, index: number): Promise<Page> {
  await (await switchToTab(page, index)).close();
  return page.isClosed() ? page.context().pages().slice(-1)[0] : page;
}

export function acceptNextDialog(page: Page, options: { message?: RegExp; answer?: string } = {}): void {
  watcherOf(page.context()).answers.push({ accept: true, ...options });
}

export function dismissNextDialog(page: Page, options: { message?: RegExp } = {}): void {
  watcherOf(page.context()).answers.push({ accept: false, ...options });
}

/** Each dialog that has an answer waiting has opened. */
export async function expectDialog(page: Page, message?: RegExp): Promise<void> {
  const { answers, dialogs } = watcherOf(page.context());
  await until(() => dialogs.length && !answers.length, "a dialog has opened");
  if (message) expect(dialogs.at(-1)).toMatch(message);
}

export async function nextDownload(page: Page): Promise<Download> {
  const { downloads } = watcherOf(page.context());
  await until(() => downloads.length, "a download has started");
  return downloads.splice(0).slice(-1)[0];
}

export async function expectDownload(download: Download, wanted: { name?: string; saying?: RegExp } = {}): Promise<void> {
  if (wanted.name) expect(download.suggestedFilename()).toBe(wanted.name);
  const text = await readFile(await download.path(), "utf8");
  if (wanted.saying) expect(text).toMatch(wanted.saying);
}

export function expectNoConsoleErrors(page: Page): void {
  expect(watcherOf(page.context()).errors, "errors that the page reported").toEqual([]);
}

/** An ISO date and time, or a time of today. It holds for all of the test's sessions, and for `day`. */
export async function setClock(page: Page, time: string, { frozen = false } = {}): Promise<void> {
  const whole = /^\d\d?:/.test(time) ? `${day(0)}T${time.padStart(5, "0")}` : time.trim().replace(" ", "T");
  const hasOffset = /T.*(Z|[+-]\d\d:?\d\d)$/.test(whole);
  const written = Date.parse(hasOffset ? whole : `${whole}${whole.includes("T") ? "" : "T00:00"}Z`);
  if (Number.isNaN(written)) throw new Error(`"${time}" is not a time`);
  const corrected = (guess: number) => guess + written - wallClock(new Date(guess)).getTime();
  const moment = hasOffset ? written : corrected(corrected(written));
  moveNow(moment - now().getTime());
  for (const context of contextsBeside(page)) {
    watcherOf(context).frozenAt = frozen ? moment : undefined;
    await (frozen ? context.clock.setFixedTime(moment) : context.clock.setSystemTime(moment));
  }
}

export async function advanceClock(page: Page, milliseconds: number): Promise<void> {
  moveNow(milliseconds);
  for (const context of contextsBeside(page)) {
    const watcher = watcherOf(context);
    if (watcher.frozenAt !== undefined) {
      watcher.frozenAt += milliseconds;
      await context.clock.setFixedTime(watcher.frozenAt);
    }
    // Past five minutes, firing each timer as often as it falls due would take too long.
    await (milliseconds <= 300_000 ? context.clock.runFor(milliseconds) : context.clock.fastForward(milliseconds));
  }
}

export async function setCookie(page: Page, name: string, value: string | null): Promise<void> {
  await page.context().clearCookies({ name });
  if (value !== null) await page.context().addCookies([{ name, value, url: originOf(page) }]);
}

/** Before the app is open, an empty page stands in for it. */
export async function setStorage(page: Page, name: string, value: string | null): Promise<void> {
  const isBlank = !page.url().startsWith("http");
  if (isBlank) {
    await page.route(originOf(page), (route) => route.fulfill({ body: "", contentType: "text/html" }), { times: 1 });
    await page.goto(originOf(page));
  }
  await (value === null ? page.localStorage.removeItem(name) : page.localStorage.setItem(name, value));
  if (isBlank) await page.goto("about:blank");
}

export async function expectCookie(page: Page, name: string, wanted: Stored = {}): Promise<void> {
  const found = async () => (await page.context().cookies(page.url())).filter((cookie) => cookie.name === name);
  await until(async () => fits((await found()).map((cookie) => cookie.value), wanted), `the cookie ${name} is as expected`);
}

export async function expectStorage(page: Page, name: string, wanted: Stored = {}): Promise<void> {
  await until(async () => fits([await page.localStorage.getItem(name)], wanted), `the item ${name} is as expected`);
}

function fits(found: (string | null)[], { value, negated = false }: Stored): boolean {
  const texts = found.flatMap((text) => (text === null ? [] : [text, unquote(text)]));
  return texts.some((text) => (value instanceof RegExp ? value.test(text) : (value ?? text) === text)) !== negated;
}
