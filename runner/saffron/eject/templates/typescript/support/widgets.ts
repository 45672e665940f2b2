// Working the controls that take more than one call: custom selects, date pickers, sliders and long lists.
import type { Locator, Page } from "@playwright/test";
import * as settings from "../settings";
import { expectThat, textOf } from "./checks";
import { askFinder, find, readAll, type Scope } from "./locators";
import { settle } from "./network";
import { exactly } from "./patterns";

/** Whether it is there once the page has loaded. */
export async function appears(page: Page, element: Locator): Promise<boolean> {
  await settle(page);
  return (await element.count()) > 0;
}

/** In a select of any make, or a group of radio buttons. One that takes several keeps what it has. */
export async function choose(select: Locator, option: string): Promise<void> {
  const [found, choice] = [await read(select), find(select, "option", option)];
  if (found.tag === "select") {
    const label = found.choices.find((one: string) => exactly(option).test(one)) ?? option;
    await select.selectOption([...("multiple" in found.attributes ? found.chosen : []), label].map((label) => ({ label })));
    return;
  }
  if (!(await choice.count())) {
    await select.click();
    if (takesKeys(found) && !(await appears(select.page(), choice))) {
      await select.fill("");
      await select.pressSequentially(option);
    }
  }
  await choice.click();
}

export async function unchoose(select: Locator, option: string): Promise<void> {
  const [found, choice] = [await read(select), find(select, "option", option)];
  const others: string[] = (found.chosen ?? []).filter((label: string) => !exactly(option).test(label));
  await expectThat(select, "to have chosen", exactly(option));
  if (found.tag === "select") {
    await select.selectOption(others.map((label) => ({ label })));
    return;
  }
  if (!(await choice.count())) await select.click();
  await choice.click();
}

/** Types it in the format that the field shows, or picks it in its calendar. */
export async function setDate(field: Locator, isoDate: string): Promise<void> {
  const found = await read(field);
  if (takesKeys(found)) {
    const part = (letters: string) => isoDate.split("-")["ymd".indexOf(letters[0])].slice(-Math.max(letters.length, 2));
    const showsFormat = found.widget !== "date" && /^([ymd]+\W?){3}$/i.test(found.attributes.placeholder ?? "");
    await field.fill(showsFormat ? found.attributes.placeholder.toLowerCase().replace(/y+|m+|d+/g, part) : isoDate);
    await field.press("Tab");
  } else {
    await field.click();
    await pickDay(field.page(), isoDate);
  }
  await expectThat(field, "to have the date", isoDate);
}

export async function pickDay(calendar: Scope, isoDate: string): Promise<void> {
  const wanted = find(calendar, "day", null, { date: isoDate });
  await clickUntilShown(askFinder(calendar, "turner", isoDate), wanted);
  await wanted.click();
}

export async function clickUntilShown(button: Locator, wanted: Locator): Promise<void> {
  for (let turns = 0; turns < 24 && !(await appears(button.page(), wanted)); turns++) await button.click();
}

export async function slide(slider: Locator, value: string): Promise<void> {
  if ((await read(slider)).tag === "input") return slider.fill(value);
  const left = async () => Math.sign(Number(value) - Number((await read(slider)).value));
  const direction = await left();
  for (let keys = 0; keys < 1000 && direction && (await left()) === direction; keys++)
    await slider.press(direction > 0 ? "ArrowRight" : "ArrowLeft");
  await expectThat(slider, "to have the value", value);
}

/** Also to a row that a virtual or endless list has not drawn yet. */
export async function scrollTo(element: Locator): Promise<void> {
  const deadline = Date.now() + 4 * settings.TIMEOUT;
  while (!(await appears(element.page(), element)) && Date.now() < deadline)
    await askFinder(element.page().locator("body"), "scroll").count();
  await element.scrollIntoViewIfNeeded();
}

export async function scrollToEdge(region: Locator, edge: "top" | "bottom"): Promise<void> {
  await askFinder(region, "scroll-to-edge", edge).waitFor({ state: "attached" });
}

export async function selectWords(element: Locator, words = ""): Promise<void> {
  await element.click();
  await askFinder(element, "select-text", words || (await textOf(element))).waitFor({ state: "attached" });
}

/** Through a file input, or a button that opens the file chooser. */
export async function upload(control: Locator, file: string): Promise<void> {
  if (["input", "label"].includes((await read(control)).tag)) return control.setInputFiles(file);
  const [chooser] = await Promise.all([control.page().waitForEvent("filechooser"), control.click()]);
  await chooser.setFiles(file);
}

export async function answerNextFileChooser(page: Page, file: string): Promise<void> {
  page.once("filechooser", (chooser) => chooser.setFiles(file));
  await page.title(); // by then the browser knows that a chooser is awaited
}

async function read(element: Locator) {
  await element.waitFor({ state: "attached" });
  return (await readAll(element)).readings[0];
}

const takesKeys = (found: any) => ["input", "textarea"].includes(found.tag) && !("readonly" in found.attributes);
