const { randomBytes } = require("node:crypto");
const { test, expect } = require("@playwright/test");
const { issues: rows } = require("./rows.json");

const button = (page, name) => page.getByRole("button", { name });
const link = (page, name) => page.getByRole("link", { name });
const unique = word => `${word} ${randomBytes(5).toString("hex")}`;

rows.forEach((row, at) => {
  test(`read an issue ${at}`, async ({ page }) => {
    await page.goto("/alice/webshop/issues");
    await link(page, row.title).click();
    await expect(page).toHaveURL(`/alice/webshop/issues/${row.number}`);
    await expect(button(page, "Close Issue")).toBeVisible();
  });

  test(`search the issues ${at}`, async ({ page }) => {
    await page.goto(`/alice/webshop/issues?q=${row.word}`);
    await expect(link(page, "1 Open")).toBeVisible();
    await expect(link(page, row.title)).toBeVisible();
  });

  test(`report an issue ${at}`, async ({ page }) => {
    const title = unique(row.word);
    await page.goto("/alice/scratch/issues/new");
    await page.getByPlaceholder("Title", { exact: true }).fill(title);
    await button(page, "Create Issue").click();
    await expect(page).toHaveTitle(new RegExp(title));
  });

  test(`add a milestone ${at}`, async ({ page }) => {
    await page.goto("/alice/scratch/milestones/new");
    await page.getByPlaceholder("Title", { exact: true }).fill(unique(row.word));
    await button(page, "Create Milestone").click();
    await expect(page).toHaveTitle(/Milestones/);
    await expect(page).toHaveURL("/alice/scratch/milestones");
  });
});
