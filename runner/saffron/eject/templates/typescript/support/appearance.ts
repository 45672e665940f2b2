// How a page looks, and how accessible it is.
import { readFile } from "node:fs/promises";
import { expect, type Locator, type Page } from "@playwright/test";
import * as settings from "../settings";
import { SECRETS, script, suiteFile } from "./environment";
import { showing } from "./locators";
import { containing } from "./patterns";
import { MADE_UP } from "./values";

type Parts = { of?: Locator; ignoring?: Locator[] };

/** It looks as in pictures/. `--update-snapshots` takes that picture anew. */
export async function expectPicture(page: Page, name: string, { of, ignoring = [] }: Parts = {}): Promise<void> {
  const system = { darwin: "macos", win32: "windows" }[process.platform as string] ?? process.platform;
  const size = page.viewportSize();
  const file = `${name}-${page.context().browser()?.browserType().name()}-${system}-${size?.width}x${size?.height}.png`;
  const options = {
    mask: [...ignoring, ...[...SECRETS, ...MADE_UP.values()].map((text) => showing(page, containing(text)))],
    maskColor: "rgb(255, 0, 254)",
    threshold: settings.PICTURES.threshold,
    maxDiffPixels: settings.PICTURES.pixels,
  };
  await page.evaluate(() => Promise.allSettled([...document.images].map((image) => Object.assign(image, { loading: "eager" }).decode())));
  if (of) await expect(of).toHaveScreenshot([file], options);
  else await expect(page).toHaveScreenshot([file], { ...options, fullPage: true });
}

/** axe-core finds no violation of that impact or more. */
export async function expectAccessible(page: Page, options: Parts & { impact?: string; skipRules?: string[] } = {}): Promise<void> {
  const { of, ignoring = [], impact = "minor", skipRules = [] } = options;
  if (of) await expect(of.first()).toBeVisible();
  const axe = await readFile(suiteFile("support/axe.min.js"), "utf8");
  const violations = async () => {
    for (const frame of page.frames()) if (frame.url() && !(await frame.evaluate("'axe' in window"))) await frame.evaluate(`${axe}\n;0`);
    const include = (await of?.elementHandles()) ?? [];
    const exclude = (await Promise.all(ignoring.map((part) => part.elementHandles()))).flat();
    const frame = (await include[0]?.ownerFrame()) ?? page.mainFrame();
    return frame.evaluate(script("audit"), { include, exclude, impact, skipRules });
  };
  // The first look may outlast the time-out on a large page, so it has none.
  if (((await violations()) as string[]).length) await expect.poll(violations, { timeout: 3 * settings.TIMEOUT }).toEqual([]);
}
