const { test, expect } = require("@playwright/test");
const { boats, logins, paddlers } = require("./rows.json");

const button = (scope, name) => scope.getByRole("button", { name, exact: true });
const link = (page, name) => page.getByRole("link", { name, exact: true });
const field = (page, label) => page.getByLabel(label, { exact: true });

async function logIn(page, email, password) {
  await page.goto("/login");
  await field(page, "Email").fill(email);
  await field(page, "Password").fill(password);
  await button(page, "Log in").click();
}

for (const [at, row] of boats.entries()) {
  test(`${at}: search for ${row.boat}`, async ({ page }) => {
    await page.goto("/boats");
    await field(page, "Find a boat").fill(row.boat);
    await button(page, "Search").click();
    await expect(page.getByText("1 boat found")).toBeVisible();
    await expect(link(page, row.boat)).toBeVisible();
  });

  test(`${at}: add ${row.boat} to the basket`, async ({ page }) => {
    await page.goto("/boats");
    await button(page.getByRole("listitem").filter({ hasText: row.boat }), "Add to basket").click();
    await expect(page.getByText(`${row.boat} added to your basket`)).toBeVisible();
    await link(page, "Basket").click();
    await expect(field(page, "Total")).toHaveText(row.day);
  });

  test(`${at}: hire ${row.boat} for two days, then remove it`, async ({ page }) => {
    await page.goto("/boats");
    await link(page, row.boat).click();
    await button(page, "Add to basket").click();
    await expect(page.getByText("1 in basket")).toBeVisible();
    await link(page, "Basket").click();
    await field(page, "Days").fill("2");
    await button(page, "Update").click();
    await expect(field(page, "Total")).toHaveText(row["two days"]);
    await button(page, "Remove").click();
    await expect(page.getByText(row.boat)).toBeHidden();
  });

  test(`${at}: review ${row.boat}`, async ({ page }) => {
    await page.goto("/boats");
    await link(page, row.boat).click();
    await page.getByRole("radio", { name: "4 stars" }).check();
    await field(page, "Your review").fill("A fine boat");
    await button(page, "Post review").click();
    await expect(page.getByText("Rated 4 out of 5")).toBeVisible();
  });
}

for (const [at, row] of logins.entries()) {
  test(`${at}: log in as ${row.email} with ${row.password}`, async ({ page }) => {
    await logIn(page, row.email, row.password);
    await expect(page.getByText(row.message)).toBeVisible();
  });
}

for (const [at, row] of paddlers.entries()) {
  test(`${at}: add the paddler ${row.name}`, async ({ page }) => {
    await logIn(page, "maya@example.com", "high-tide-42");
    await link(page, "Crew").click();
    const paddler = page.getByRole("group", { name: "Paddler 1" });
    await field(paddler, "Name").fill(row.name);
    await field(paddler, "Age").fill(row.age);
    await field(paddler, "Vest").selectOption({ label: row.vest });
    await button(page, "Add to crew").click();
    await expect(page.getByRole("row").filter({ hasText: row.name })).toContainText(row.vest);
  });
}
