import { defineConfig, devices } from "@playwright/test";
import * as settings from "./settings";
import { suiteFile } from "./support/environment";
import { credentials } from "./support/headers";

const { RUNNER, WEB_SERVER } = settings;

const device = (name: string) => {
  const known = Object.keys(devices).find((one) => one.toLowerCase() === name.toLowerCase());
  if (!known) throw new Error(`Playwright knows no device "${name}"`);
  return { name, use: { ...devices[known], ...settings.CONTEXT } };
};

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  workers: RUNNER.workers,
  retries: RUNNER.retries,
  timeout: Math.max(120_000, 10 * settings.TIMEOUT),
  expect: { timeout: settings.TIMEOUT },
  globalSetup: "./support/app",
  snapshotPathTemplate: "pictures/{arg}{ext}",
  updateSnapshots: "none",
  projects: RUNNER.devices.length ? RUNNER.devices.map(device) : undefined,
  webServer: WEB_SERVER
    ? {
        command: WEB_SERVER.command,
        url: WEB_SERVER.url ?? settings.BASE_URL,
        cwd: suiteFile(settings.APP_FOLDER),
        timeout: WEB_SERVER.timeout,
        reuseExistingServer: WEB_SERVER.reuse ?? !process.env.CI,
        ignoreHTTPSErrors: true,
      }
    : undefined,
  use: {
    baseURL: settings.BASE_URL || undefined,
    browserName: RUNNER.browser,
    channel: RUNNER.channel,
    launchOptions: { executablePath: settings.BROWSER_PATH ? suiteFile(settings.BROWSER_PATH) : undefined },
    actionTimeout: settings.TIMEOUT,
    navigationTimeout: Math.max(30_000, settings.TIMEOUT),
    testIdAttribute: settings.TEST_ID_ATTRIBUTE,
    timezoneId: settings.TIMEZONE ?? undefined,
    httpCredentials: credentials(),
    trace: RUNNER.trace,
    video: RUNNER.video,
    ...settings.CONTEXT,
  },
});
