// Waiting for what Playwright has no assertion for.
import { expect } from "@playwright/test";
import * as settings from "../settings";

/** Tries until it no longer fails, or the time is up. */
export async function eventually<Result>(attempt: () => Promise<Result>): Promise<Result> {
  let result!: Result;
  await expect(async () => (result = await attempt())).toPass({ timeout: settings.TIMEOUT, intervals: [50] });
  return result;
}

export async function pause(milliseconds: number): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
}
