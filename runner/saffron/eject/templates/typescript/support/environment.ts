// What comes from outside the tests: variables, and the suite's files.
import { readFileSync } from "node:fs";
import path from "node:path";
import type { BrowserContextOptions } from "@playwright/test";

type Recording = "off" | "on" | "retain-on-failure";

export type Settings = {
  BASE_URL: string;
  API_URL: string | null;
  SERVICES: Record<string, string>;
  APP_URLS: string[];
  HEADERS: Record<string, string>;
  CREDENTIALS: { username: string; password: string; origin?: string; send?: "unauthorized" | "always" } | null;
  TIMEOUT: number;
  BROWSER_PATH: string;
  TEST_ID_ATTRIBUTE: string;
  TIMEZONE: string | null;
  CONTEXT: Omit<BrowserContextOptions, "storageState">;
  SESSIONS: Record<string, string>;
  PICTURES: { threshold: number; pixels: number };
  APP_FOLDER: string;
  WEB_SERVER: { command: string; url: string | null; timeout: number; reuse: boolean | null } | null;
  COMMANDS: { setup: string[]; reset: string[]; teardown: string[] };
  RUNNER: {
    browser: "chromium" | "firefox" | "webkit";
    channel?: string;
    devices: string[];
    workers?: number;
    retries: number;
    trace: Recording;
    video: Recording;
  };
};

export const SECRETS = new Set<string>();

export function env(name: string, fallback?: string): string {
  const value = process.env[name] || fallback;
  if (value === undefined) throw new Error(`the environment variable ${name} is not set`);
  if (fallback === undefined) SECRETS.add(value);
  return value;
}

export function suiteFile(name: string): string {
  return path.resolve(__dirname, "..", name);
}

/** The function that a JavaScript file of this folder exports, to be evaluated in a page. */
export function script(name: string): (...given: any[]) => any {
  const source = readFileSync(suiteFile(`support/${name}.js`), "utf8").replace("export default", "return");
  return new Function("given", `return (() => { ${source} })()(given)`) as () => any;
}

export function notEjected(reason: string): void {
  throw new Error(`Still to be written by hand: ${reason}`);
}
