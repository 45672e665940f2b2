// Fixtures, on top of those of Playwright Test.
import { type APIRequestContext, type BrowserContext, test as base, expect, type Page } from "@playwright/test";
import * as settings from "./settings";
import { SIGN_INS } from "./sign-ins";
import { shell } from "./support/app";
import { suiteFile } from "./support/environment";
import { interceptRequests, sendApiHeaders, sendHeaders } from "./support/headers";
import { watch, watcherOf } from "./support/network";
import { forgetValues } from "./support/values";

type State = Awaited<ReturnType<BrowserContext["storageState"]>>;

type Fixtures = {
  /** `await session("admin")` is a page in that person's own browser context. */
  session: (name: string) => Promise<Page>;
  /** Sends requests without a browser. */
  api: APIRequestContext;
  /** `afterTest(command)` runs a shell command when the test has ended, however it ended. */
  afterTest: (command: string) => void;
  eachTest: void;
};

/** The storage state of each session that has signed in, in this worker. */
const signedIn = new Map<string, State>();

export const test = base.extend<Fixtures, { selectorEngine: void }>({
  selectorEngine: [
    async ({ playwright }, use) => {
      await playwright.selectors.register("saffron", { path: suiteFile("support/finder.js") }, { contentScript: true });
      await use();
    },
    { scope: "worker", auto: true },
  ],

  eachTest: [
    async ({}, use) => {
      forgetValues();
      for (const command of settings.COMMANDS.reset) shell(command);
      await use();
    },
    { auto: true },
  ],

  browser: async ({ browser }, use) => {
    await interceptRequests(browser);
    await use(browser);
  },

  context: async ({ context }, use) => {
    watch(context);
    await sendHeaders(context);
    await use(context);
    expect(watcherOf(context).problems()).toEqual([]);
  },

  session: async ({ browser }, use) => {
    const pages = new Map<string, Page>();
    const open = async (storageState?: State | string) => {
      const context = await browser.newContext({ storageState });
      watch(context);
      await sendHeaders(context);
      return context.newPage();
    };
    const stateOf = async (name: string) => {
      if (Object.hasOwn(settings.SESSIONS, name)) return suiteFile(settings.SESSIONS[name]);
      if (Object.hasOwn(SIGN_INS, name) && (!signedIn.has(name) || settings.COMMANDS.reset.length)) {
        const page = await open();
        await SIGN_INS[name](page);
        signedIn.set(name, await page.context().storageState({ indexedDB: true }));
        await page.context().close();
      }
      return signedIn.get(name);
    };
    await use(async (name) => {
      const page = pages.get(name) ?? (await open(await stateOf(name)));
      pages.set(name, page);
      return page;
    });
    for (const [name, page] of pages) {
      // A test that has lost or changed a cookie may have signed out.
      const now = new Set((await page.context().cookies()).map((cookie) => `${cookie.name}=${cookie.value}`));
      if (signedIn.get(name)?.cookies.some((cookie) => !now.has(`${cookie.name}=${cookie.value}`))) signedIn.delete(name);
      await page.context().close();
    }
    expect([...pages.values()].flatMap((page) => watcherOf(page.context()).problems())).toEqual([]);
  },

  api: async ({ request }, use) => use(sendApiHeaders(request)),

  afterTest: async ({}, use) => {
    const commands: string[] = [];
    await use((command) => commands.push(command));
    for (const command of commands) shell(command);
  },
});
