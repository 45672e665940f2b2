const path = require("node:path");
const { test, expect } = require("@playwright/test");

test("sign in", async ({ page }) => {
  await page.goto("/login?next=/api/me");
  await page.getByLabel("Password").fill("admin-pass-123");
  await page.getByRole("button", { name: "Log in" }).click();
  await expect(page).toHaveURL("/api/me");
  await page.context().storageState({ path: path.join(__dirname, "state.json") });
});
