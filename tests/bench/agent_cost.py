"""What an agent has to read, in characters: our tool definitions and snapshots against Playwright's.

    python -m tests.bench.agent_cost

Exits 1 when a target is missed, or when an outline has lost a control or a visible word.
"""

import asyncio
import json
import re
import tempfile
from dataclasses import dataclass
from pathlib import Path

from saffron.agent.tools.page_view import PageView
from saffron.agent.tools.toolbox import recording_tools
from saffron.assistant.tools import assistant_tools
from saffron.browser.host import BrowserHost
from saffron.demo.project import SUITE
from saffron.values.secrets import Masker
from saffron_schema.config import Config
from tests.harness.demo_app import demo_app
from tests.harness.django_admin import PASSWORD, django_admin
from tests.harness.pages import Pages, Site
from tests.harness.project import ProjectFolder

PLAYWRIGHT_MCP_CHARS = 19_365  # release 0.0.86: name, description and input schema of its 25 tools
TOOLS_TARGET, SNAPSHOT_TARGET = 0.5, 0.6
CONTROLS = {"button", "link", "textbox", "searchbox", "combobox", "listbox", "option", "checkbox", "radio", "switch"}
CONTROLS |= {"spinbutton", "slider", "tab", "menuitem"}
DEMO_PAGES = ["/", "/safety", "/boats", "/boats/heron", "/basket", "/checkout", "/login", "/demo"]
CUSTOMER_PAGES = ["/bookings", "/crew", "/profile"]
STAFF_PAGES = ["/staff", "/staff/fleet", "/staff/logbook"]
ADMIN_PAGES = ["", "auth/user/", "auth/user/add/", "auth/user/2/change/", "auth/user/2/delete/", "auth/user/2/history/"]
ADMIN_PAGES += ["auth/group/", "auth/group/1/change/", "password_change/"]


@dataclass
class Size:
    page: str
    ours: int
    theirs: int
    lost: list


def tool_chars(tools):
    """With the spaces of Python's default JSON, which can only count against us."""
    return len(
        json.dumps([{"name": t.name, "description": t.description, "inputSchema": t.input_schema} for t in tools])
    )


async def measure(recorder):
    """The whole outline, every part of it when it comes in several, as the agent gets it."""
    view, page, parts, offset = PageView(Masker({})), recorder.execution.page, [], 0
    while offset is not None:
        parts.append(await view.outline(recorder, offset=offset))
        more = re.search(r"pass offset=(\d+)", parts[-1].rpartition("</app_data>")[2])
        offset = int(more[1]) if more else None
    outline = "\n".join(parts)
    theirs = await page.aria_snapshot(mode="ai")
    return Size(page.url.split("/", 3)[3] or "/", len(outline), len(theirs), await lost_from(outline, recorder))


async def lost_from(outline, recorder):
    """Each control without its line and ref, and each text of Playwright's tree or word of the page that is absent."""
    lost, wanted = [], {}
    for node in (await recorder.snapshot()).root.walk():
        if node.role in CONTROLS:
            line = re.escape(f'{node.role} "{node.name}"' if node.name else node.role) + (r" e\d+" if node.ref else "")
            wanted[line] = wanted.get(line, 0) + 1
        lost += [text for text in node.content if isinstance(text, str) and text not in outline]
    lost += [line for line, count in wanted.items() if len(re.findall(line, outline)) < count]
    words = set(re.findall(r"\w+", outline.casefold()))
    shown = await recorder.execution.page.inner_text("body")
    return lost + [word for word in dict.fromkeys(re.findall(r"\w+", shown.casefold())) if word not in words]


async def visit(recorder, base, paths):
    for path in paths:
        await recorder.execution.page.goto(base + path)
        yield await measure(recorder)


async def demo_sizes(recorder, url):
    context = recorder.execution.session.context
    await context.request.post(f"{url}/api/basket", data={"boat": "Otter", "days": 2})
    sizes = [size async for size in visit(recorder, url, DEMO_PAGES)]
    for person, paths in (("customer", CUSTOMER_PAGES), ("staff", STAFF_PAGES)):
        await context.add_cookies(json.loads((SUITE / "sessions" / f"{person}.json").read_bytes())["cookies"])
        sizes += [size async for size in visit(recorder, url, paths)]
    return sizes


async def admin_sizes(recorder, url):
    page = recorder.execution.page
    sizes = [size async for size in visit(recorder, url, ["/admin/login/"])]
    await page.fill("#id_username", "admin")
    await page.fill("#id_password", PASSWORD)
    await page.click("[type=submit]")
    await page.wait_for_selector("#user-tools")
    return sizes + [size async for size in visit(recorder, f"{url}/admin/", ADMIN_PAGES)]


async def main():
    host = BrowserHost(Config(), Path.cwd())
    with tempfile.TemporaryDirectory() as root, Site() as site, demo_app() as app, django_admin() as admin:
        try:
            recorder = await Pages(host, site, ProjectFolder(Path(root))).recorder("", "When I look")
            recorder.config = recorder.config.replace(base_url=app.url)
            groups = {"demo app": await demo_sizes(recorder, app.url)}
            recorder.config = recorder.config.replace(base_url=admin.url)
            groups["Django admin"] = await admin_sizes(recorder, admin.url)
        finally:
            await host.close()
    met = True
    for name, tools in (("recording tools", recording_tools()), ("saffron mcp", assistant_tools())):
        ratio = tool_chars(tools) / PLAYWRIGHT_MCP_CHARS
        met &= ratio <= TOOLS_TARGET
        print(f"{name}: {len(tools)} tools in {tool_chars(tools):,} characters, {ratio:.2f} of Playwright MCP's")
    for name, sizes in groups.items():
        for size in sizes:
            print(f"  {size.page:32} {size.ours:6} / {size.theirs:6} = {size.ours / size.theirs:.2f}", *size.lost)
        ours, theirs = sum(size.ours for size in sizes), sum(size.theirs for size in sizes)
        lost = sum(len(size.lost) for size in sizes)
        met &= ours / theirs <= SNAPSHOT_TARGET and not lost
        print(f"{name}: {len(sizes)} pages, {ours:,} / {theirs:,} characters = {ours / theirs:.2f}, {lost} lost")
    return 0 if met else 1


if __name__ == "__main__":
    raise SystemExit(asyncio.run(main()))
