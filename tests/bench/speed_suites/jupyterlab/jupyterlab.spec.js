const { randomBytes } = require("node:crypto");
const { test, expect } = require("@playwright/test");
const { files } = require("./rows.json");

const openWorkspace = page => page.goto(`/lab/workspaces/${randomBytes(5).toString("hex")}`);
const listed = (page, name) => page.getByText(name, { exact: true });
const STARTED = { timeout: 30_000 };

files.forEach((row, at) => {
  test(`read a file ${at}`, async ({ page }) => {
    await openWorkspace(page);
    await listed(page, row.file).dblclick();
    await expect(page.getByText(row.line)).toBeVisible();
  });

  test(`look into a folder ${at}`, async ({ page }) => {
    await openWorkspace(page);
    await expect(listed(page, row.file)).toBeVisible(STARTED);
    await listed(page, "data").dblclick();
    await expect(listed(page, "prices.json")).toBeVisible();
  });

  test(`read the version ${at}`, async ({ page }) => {
    await openWorkspace(page);
    await expect(listed(page, row.file)).toBeVisible(STARTED);
    await page.getByRole("menuitem", { name: "Help" }).click();
    await page.getByRole("menuitem", { name: "About JupyterLab" }).click();
    await expect(page.getByText("Project Jupyter Contributors")).toBeVisible();
  });
});
