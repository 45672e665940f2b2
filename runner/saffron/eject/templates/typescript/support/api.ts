// Assertions on the answer to an API request. A path is a JSON Pointer, such as /items/0/name.
import { type APIResponse, expect } from "@playwright/test";

/** `wanted` is a code, or a class such as "2xx". */
export function hasStatus(status: number, wanted: number | string): boolean {
  return new RegExp(`^${String(wanted).trim().replace(/x/gi, ".")}$`).test(String(status));
}

export async function expectStatus(response: APIResponse, wanted: number | string): Promise<void> {
  await expectThat(response, hasStatus(response.status(), wanted), `status ${wanted}`);
}

export async function expectJson(response: APIResponse, path: string, wanted: unknown): Promise<void> {
  await expectThat(response, same(wanted, await at(response, path), false), `${path} to be ${JSON.stringify(wanted)}`);
}

export async function expectJsonHas(response: APIResponse, path: string): Promise<void> {
  await expectThat(response, (await at(response, path)) !== undefined, `${path} to exist`);
}

export async function expectJsonLacks(response: APIResponse, path: string): Promise<void> {
  await expectThat(response, (await at(response, path)) === undefined, `${path} not to exist`);
}

/** The item may have more keys than `wanted`. */
export async function expectJsonItem(response: APIResponse, path: string, wanted: unknown): Promise<void> {
  const found = await at(response, path);
  const has = Array.isArray(found) && found.some((item) => same(wanted, item, true));
  await expectThat(response, has, `${path} to have an item like ${JSON.stringify(wanted)}`);
}

export async function textAt(response: APIResponse, path: string): Promise<string> {
  const found = await at(response, path);
  await expectThat(response, found !== undefined && found !== null, `a value at ${path}`);
  return typeof found === "string" ? found : JSON.stringify(found);
}

async function expectThat(response: APIResponse, holds: boolean, wanted: string): Promise<void> {
  const seen = holds ? "" : `, but saw ${response.status()} ${(await response.text()).slice(0, 500)}`;
  expect(holds, `expected ${wanted}${seen}`).toBe(true);
}

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;

async function at(response: APIResponse, path: string): Promise<unknown> {
  let found: unknown = await response.json();
  for (const part of path.split("/").slice(1)) {
    const key = part.replaceAll("~1", "/").replaceAll("~0", "~");
    found = isObject(found) && Object.keys(found).includes(key) ? found[key] : undefined;
  }
  return found;
}

/** A text equals the number or boolean that it spells, since a table's cells are all text. */
function same(wanted: unknown, found: unknown, partly: boolean): boolean {
  if (isObject(wanted) && isObject(found)) {
    const sizeFits = (partly && !Array.isArray(wanted)) || Object.keys(wanted).length === Object.keys(found).length;
    const isAlike = Array.isArray(wanted) === Array.isArray(found) && sizeFits;
    return isAlike && Object.entries(wanted).every(([key, item]) => same(item, found[key], partly));
  }
  const spells = typeof wanted === "string" && typeof found !== "string" && /^(true|false|-?(0|[1-9]\d*)(\.\d+)?)$/.test(wanted);
  return (spells ? JSON.parse(wanted) : wanted) === found;
}
