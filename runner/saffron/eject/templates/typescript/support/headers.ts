// Keeps the settings' headers and credentials for the app. Playwright's own options give them to any host.
import type { APIRequestContext, APIResponse, Browser, BrowserContext } from "@playwright/test";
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

/** Follows redirects itself, because Playwright would repeat the headers to any host. */
export function sendApiHeaders(client: APIRequestContext): APIRequestContext {
  const send = client.fetch.bind(client); // `get`, `post` and the others call it
  const fetch = async (url: string, { headers = {}, maxRedirects = 20, ...options }: any = {}): Promise<APIResponse> => {
    const response = await send(url, { ...options, headers: withHeaders(url, headers, {}), maxRedirects: 0 });
    const [status, { location }] = [response.status(), response.headers()];
    if (!(maxRedirects && [301, 302, 303, 307, 308].includes(status) && location)) return response;
    const target = new URL(location, response.url()).href;
    if (originOf(target) !== originOf(url))
      headers = Object.fromEntries(Object.entries(headers).filter(([name]) => /^(accept|content-type)$/i.test(name)));
    const becomesGet = status === 303 || (status < 303 && options.method?.toUpperCase() === "POST");
    return fetch(target, { ...(becomesGet ? {} : options), headers, maxRedirects: maxRedirects - 1 });
  };
  return Object.assign(client, { fetch });
}

function withHeaders(url: string, own: Headers, usual: Headers): Headers {
  const extra = APP_ORIGINS.includes(originOf(url)) ? settings.HEADERS : {};
  return Object.fromEntries([usual, extra, own].flatMap(Object.entries).map(([name, value]) => [name.toLowerCase(), value]));
}
