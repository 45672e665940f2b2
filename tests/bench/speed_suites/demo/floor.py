"""The suite's actions as a bare Playwright script: one scenario at a time, a fresh context for each, and no report."""

import asyncio
import json
import os
from pathlib import Path

from playwright.async_api import async_playwright, expect

ROWS = json.loads(Path(__file__).with_name("rows.json").read_text())


def click(scope, role, name):
    return scope.get_by_role(role, name=name, exact=True).click()


def field(page, label):
    return page.get_by_label(label, exact=True)


def see(page, text):
    return expect(page.get_by_text(text)).to_be_visible()


async def search(page, row):
    await page.goto("/boats")
    await field(page, "Find a boat").fill(row["boat"])
    await click(page, "button", "Search")
    await see(page, "1 boat found")
    await expect(page.get_by_role("link", name=row["boat"], exact=True)).to_be_visible()


async def add(page, row):
    await page.goto("/boats")
    await click(page.get_by_role("listitem").filter(has_text=row["boat"]), "button", "Add to basket")
    await see(page, f"{row['boat']} added to your basket")
    await click(page, "link", "Basket")
    await expect(field(page, "Total")).to_have_text(row["day"])


async def hire(page, row):
    await page.goto("/boats")
    await click(page, "link", row["boat"])
    await click(page, "button", "Add to basket")
    await see(page, "1 in basket")
    await click(page, "link", "Basket")
    await field(page, "Days").fill("2")
    await click(page, "button", "Update")
    await expect(field(page, "Total")).to_have_text(row["two days"])
    await click(page, "button", "Remove")
    await expect(page.get_by_text(row["boat"])).to_be_hidden()


async def review(page, row):
    await page.goto("/boats")
    await click(page, "link", row["boat"])
    await page.get_by_role("radio", name="4 stars").check()
    await field(page, "Your review").fill("A fine boat")
    await click(page, "button", "Post review")
    await see(page, "Rated 4 out of 5")


async def submit_login(page, email, password):
    await page.goto("/login")
    await field(page, "Email").fill(email)
    await field(page, "Password").fill(password)
    await click(page, "button", "Log in")


async def log_in(page, row):
    await submit_login(page, row["email"], row["password"])
    await see(page, row["message"])


async def add_paddler(page, row):
    await submit_login(page, "maya@example.com", "high-tide-42")
    await click(page, "link", "Crew")
    paddler = page.get_by_role("group", name="Paddler 1")
    await field(paddler, "Name").fill(row["name"])
    await field(paddler, "Age").fill(row["age"])
    await field(paddler, "Vest").select_option(label=row["vest"])
    await click(page, "button", "Add to crew")
    await expect(page.get_by_role("row").filter(has_text=row["name"])).to_contain_text(row["vest"])


async def main():
    flows = {search: "boats", add: "boats", hire: "boats", review: "boats", log_in: "logins", add_paddler: "paddlers"}
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=os.environ.get("SAFFRON_BROWSER_PATH") or None)
        for flow, rows in flows.items():
            for row in ROWS[rows]:
                context = await browser.new_context(base_url=os.environ["BASE_URL"])
                await flow(await context.new_page(), row)
                await context.close()
        await browser.close()


if __name__ == "__main__":
    asyncio.run(main())
