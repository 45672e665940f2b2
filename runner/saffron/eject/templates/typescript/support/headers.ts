// Keeps the settings' headers and credentials for the app. Playwright's own options give them to any host.
import type { APIRequestContext, Browser, BrowserContext } from "@playwright/test";
import * as settings from "../settings";

type Headers = Record<string, string>;

const HAS_HEADERS = Object.keys(settings.HEADERS).length > 0;
const originOf = (url: string) => new URL(url, settings.BASE_URL || undefined).origin;
const APP_ORIGINS = [settings.BASE_URL, ...settings.APP_URLS]
  .filter(Boolean)
  .flatMap((url) => [originOf(url), originOf(url).replace(/^http(?=:\/\/[^:]+$)/, "https")]);

export function credentials() {
  const login = settings.CREDENTIALS;
  return login ? APP_ORIGINS.map((origin) => ({ origin, ...login })) : undefined;
}

/** Chromium shows each hop of a redirect here. A route sees the first, and its headers go on to the others. */
export async function interceptRequests(browser: Browser): Promise<void> {
  if (!HAS_HEADERS || browser.browserType().name() !== "chromium") return;
  const session = await browser.newBrowserCDPSession();
  session.on("Fetch.requestPaused", ({ requestId, request }) => {
    const headers = Object.entries(withHeaders(request.url, {}, request.headers)).map(([name, value]) => ({ name, value }));
    session.send("Fetch.continueRequest", { requestId, headers }).catch(() => {}); // the page has called it off
  });
  await session.send("Fetch.enable");
}

export async function sendHeaders(context: BrowserContext): Promise<void> {
  sendApiHeaders(context.request);
  if (HAS_HEADERS && context.browser()?.browserType().name() !== "chromium")
    await context.route("**/*", (route, sent) => route.fallback({ headers: withHeaders(sent.url(), {}, sent.headers()) }));
}

export function sendApiHeaders(client: APIRequestContext): APIRequestContext {
  const send = client.fetch.bind(client); // `get`, `post` and the others call it
  const fetch = (url: string, options: { headers?: Headers } = {}) =>
    send(url, { ...options, headers: withHeaders(url, options.headers ?? {}, {}) });
  return HAS_HEADERS ? Object.assign(client, { fetch }) : client;
}

function withHeaders(url: string, own: Headers, usual: Headers): Headers {
  const extra = APP_ORIGINS.includes(originOf(url)) ? settings.HEADERS : {};
  return Object.fromEntries([usual, extra, own].flatMap(Object.entries).map(([name, value]) => [name.toLowerCase(), value]));
}
