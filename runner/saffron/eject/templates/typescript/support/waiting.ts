// Waiting for what Playwright has no assertion for.
import { expect } from "@playwright/test";
import * as settings from "../settings";

/** Tries until it no longer fails, or the time is up. */
export async function eventually(attempt: () => unknown): Promise<void> {
  await expect(async () => attempt()).toPass({ timeout: settings.TIMEOUT, intervals: [50] });
}

export async function pause(milliseconds: number): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
}
