// What the pages of one browser context have sent and opened, so that a later step can ask about it.
import { unescape as unquote } from "node:querystring";
import type { BrowserContext, Dialog, Download, Page, Request, Response, Route } from "@playwright/test";
import * as settings from "../settings";
import { hasStatus } from "./api";
import { escaped } from "./patterns";
import { contentTypeOf } from "./values";
import { eventually, pause } from "./waiting";

type Mock = { address: string; method?: string; handler: (route: Route) => Promise<void>; used?: boolean };
type Wanted = { method?: string; status?: number | string; body?: RegExp };
type Answer = { method?: string; status?: number; body?: string; file?: string; fail?: boolean; delay?: number };

class Watcher {
  /** In the order in which they opened. A closed one keeps its number. */
  tabs: Page[] = [];
  requests: Request[] = [];
  responses = new Map<Request, Response>();
  loading = new Set<Request>();
  downloads: Download[] = [];
  answers: { accept: boolean; message?: RegExp; answer?: string }[] = [];
  dialogs: string[] = [];
  errors: string[] = [];
  mocks: Mock[] = [];
  mockedUrls = new Set<string>();
  frozenAt?: number;
  private surprises: string[] = [];

  constructor(context: BrowserContext) {
    context.on("page", (page) => {
      this.tabs.push(page);
      page.on("download", (download) => this.downloads.push(download));
    });
    context.on("request", (request) => this.sent(request));
    context.on("response", (response) => this.responses.set(response.request(), response));
    context.on("requestfinished", (request) => this.loading.delete(request));
    context.on("requestfailed", (request) => this.loading.delete(request));
    context.on("dialog", (dialog) => this.answer(dialog));
    context.on("weberror", (thrown) => this.errors.push(thrown.error().message));
    context.on("console", (message) => {
      const { url } = message.location();
      const isExcused = this.mockedUrls.has(url) || url.endsWith("/favicon.ico") || message.text().includes("INTERNET_DISCONNECTED");
      if (message.type() === "error" && !isExcused) this.errors.push(message.text());
    });
  }

  problems(): string[] {
    const unused = this.mocks.filter((mock) => !mock.used);
    return [...this.surprises, ...unused.map((mock) => `nothing used the mock of ${mock.address}`)];
  }

  private sent(request: Request): void {
    this.requests.push(request);
    try {
      // What the former page was loading may never be reported.
      if (request.isNavigationRequest() && !request.frame().parentFrame()) this.loading.clear();
    } catch {
      // A new tab's first request has no frame yet.
    }
    if (["document", "fetch", "xhr", "script"].includes(request.resourceType())) this.loading.add(request);
  }

  private async answer(dialog: Dialog): Promise<void> {
    const given = this.answers.shift();
    if (!given && dialog.type() === "beforeunload") return dialog.accept();
    const isExpected = given && (!given.message || given.message.test(dialog.message()));
    if (!isExpected) this.surprises.push(`an unexpected dialog opened: "${dialog.message()}"`);
    this.dialogs.push(dialog.message());
    await (isExpected && given.accept ? dialog.accept(given.answer ?? dialog.defaultValue()) : dialog.dismiss());
  }
}

const watchers = new WeakMap<BrowserContext, Watcher>();

export function watch(context: BrowserContext): void {
  watchers.set(context, new Watcher(context));
}

export function watcherOf(context: BrowserContext): Watcher {
  const watcher = watchers.get(context);
  if (!watcher) throw new Error("call watch(context) before a page of it is opened");
  return watcher;
}

/** Waits until the page has the answers to its requests. One that outlasts the time-out is not waited for again. */
export async function settle(page: Page, { debounce = 0 } = {}): Promise<void> {
  const { loading } = watcherOf(page.context());
  const deadline = Date.now() + settings.TIMEOUT;
  await page.waitForTimeout(debounce + 50);
  while (loading.size && Date.now() < deadline) {
    while (loading.size && Date.now() < deadline) await pause(10);
    await page.waitForTimeout(50); // an answer may lead to another request
  }
  loading.clear();
  await page.waitForLoadState("domcontentloaded");
}

export function trafficSoFar(page: Page): number {
  return watcherOf(page.context()).requests.length;
}

/** Whole, from the base URL and without its query, percent-encoded and not. */
export function urlSpellings(address: string): string[] {
  const [base, query = ""] = settings.BASE_URL.split("?");
  const relative = address.replace(new RegExp(`^${escaped(base.replace(/\/+$/, ""))}`), "");
  const forms = [address, relative, relative.replace(new RegExp(`\\?${escaped(query)}(?=#|$)`), "")];
  return forms.flatMap((form) => [form, unquote(form), unquote(form.replaceAll("+", " "))]);
}

/** Any that fits, to a request after `since`. */
export async function waitForResponse(page: Page, address: RegExp, wanted: Wanted & { since?: number } = {}): Promise<void> {
  await expectAnswer(page, address, wanted, (about, sent) => sent.slice(wanted.since).filter((one) => about.includes(one)));
}

/** Judges the latest request of the test with that URL and method. */
export async function expectResponse(page: Page, address: RegExp, wanted: Wanted = {}): Promise<void> {
  await expectAnswer(page, address, wanted, (about) => about.slice(-1));
}

async function expectAnswer(
  page: Page,
  address: RegExp,
  { method, status, body }: Wanted,
  choose: (about: Request[], sent: Request[]) => Request[],
): Promise<void> {
  const { requests, responses } = watcherOf(page.context());
  const isAbout = (one: Request) =>
    (!method || one.method() === method.toUpperCase()) && urlSpellings(one.url()).some((url) => address.test(url));
  await eventually(async () => {
    const answers = choose(requests.filter(isAbout), requests).flatMap((one) => responses.get(one) ?? []);
    for (const one of answers)
      if ((!status || hasStatus(one.status(), status)) && (!body || body.test(await one.text()))) return;
    const wanted = [method, address, status, body].filter(Boolean).join(" ");
    throw new Error(`expected a response ${wanted}, but saw ${answers.map((one) => one.status()).join(", ") || "none"}`);
  });
}

/** Answers, delays or fails the requests to a path, in which `*` stands for any text. */
export async function mock(page: Page, address: string, answer: Answer = {}): Promise<void> {
  const { method, status, body, file, fail, delay } = answer;
  const watcher = watcherOf(page.context());
  const [path, query] = address.split("?");
  const pattern = new RegExp(`^/?${unquote(path).replace(/\/+$/, "").split("*").map(escaped).join(".*")}/?$`);
  const handler = async (route: Route) => {
    const request = route.request();
    const { pathname, searchParams } = new URL(request.url());
    const fits =
      [unquote(pathname), ...urlSpellings(request.url().split("?")[0])].some((one) => pattern.test(one)) &&
      [...new URLSearchParams(query)].every(([name, value]) => searchParams.getAll(name).includes(value));
    if (!fits || (method && method.toUpperCase() !== request.method())) return route.fallback();
    rule.used = true;
    watcher.mockedUrls.add(request.url());
    if (delay) {
      watcher.loading.delete(request);
      await pause(delay);
    }
    if (fail) return route.abort();
    if (file) return route.fulfill({ status, path: file });
    if (!status && body === undefined) return route.fallback();
    const contentType = body?.trimStart().startsWith("<") ? "text/html; charset=utf-8" : contentTypeOf(body ?? "");
    return route.fulfill({ status, body: body ?? "", contentType });
  };
  const rule: Mock = { address, method, handler };
  watcher.mocks.push(rule);
  await page.context().route("**/*", handler);
}

export async function unmock(page: Page, address: string, { method }: { method?: string } = {}): Promise<void> {
  const { mocks } = watcherOf(page.context());
  const rules = mocks.filter((one) => one.address === address && (!method || one.method === method));
  if (!rules.length) throw new Error(`no earlier step mocks ${address}`);
  for (const rule of rules) await page.context().unroute("**/*", rule.handler);
}
