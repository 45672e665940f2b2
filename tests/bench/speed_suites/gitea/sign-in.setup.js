const path = require("node:path");
const { test, expect } = require("@playwright/test");

test("sign in", async ({ page }) => {
  await page.goto("/user/login");
  await page.getByLabel("Username or Email Address").fill("alice");
  await page.getByLabel("Password", { exact: true }).fill("alice-pass-123");
  await page.getByRole("button", { name: "Sign In", exact: true }).click();
  await expect(page).toHaveTitle(/Dashboard/);
  await page.context().storageState({ path: path.join(__dirname, "state.json") });
});
