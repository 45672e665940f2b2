"""VS Code as code-server serves it, with the built .vsix installed, driven through a browser."""

import contextlib
import json
import os
import re
import signal
import subprocess
import time
from urllib.parse import quote

from playwright.async_api import expect

from tests.editors.real.shop import CHECKOUT, SCREENSHOTS, environment, installed, until

PATIENCE_MS = 60_000
SETTINGS = {
    "workbench.startupEditor": "none",
    "workbench.colorTheme": "Dark Modern",
    "workbench.tips.enabled": False,
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "chat.disableAIFeatures": True,
    "editor.minimap.enabled": False,
    "editor.scrollBeyondLastLine": False,
    "editor.hover.above": False,
    "extensions.ignoreRecommendations": True,
    "files.autoSave": "off",
    "git.enabled": False,
    "json.schemaDownload.enable": False,
    "remote.autoForwardPorts": False,
    "security.workspace.trust.startupPrompt": "never",
    "testing.automaticallyOpenTestResults": "neverOpen",
}
_UNTIL_COLOURED = """async (picture, [colour, box, patience]) => {
  for (const end = Date.now() + patience; Date.now() < end; await new Promise((go) => setTimeout(go, 200))) {
    const { naturalWidth: width, naturalHeight: height } = picture;
    const canvas = new OffscreenCanvas(width, height).getContext("2d");
    canvas.drawImage(picture, 0, 0);
    const { data } = canvas.getImageData(...(box ? [box.x, box.y, box.width, box.height] : [0, 0, width, height]));
    const isColoured = (at) => colour.every((part, nth) => Math.abs(data[at + nth] - part) < 50);
    if (data.filter((_, at) => at % 4 === 0 && isColoured(at)).length > 100) return;
  }
  throw new Error(`the page does not show the colour ${colour}`);
}"""


@contextlib.contextmanager
def code_server(home, *, trusted):
    """Yields its address. Without `trusted`, every folder opens in Restricted Mode."""
    program, data = installed("code-server-4.114", "code-server"), home / "user"
    env = {**environment(home, program.parent), "EXTENSIONS_GALLERY": "{}"}
    (data / "User").mkdir(parents=True)
    (data / "User/settings.json").write_text(json.dumps(SETTINGS))
    command = [program, "--user-data-dir", data, "--extensions-dir", home / "extensions"]
    subprocess.run([*command, "--install-extension", CHECKOUT / "editors/vscode/saffron.vsix"], env=env, check=True)
    command += ["--bind-addr", "127.0.0.1:0", "--auth", "none", "--disable-telemetry", "--disable-update-check"]
    command += ["--disable-proxy", *["--disable-workspace-trust"] * trusted]
    log = home / "log.txt"
    with log.open("w") as out, subprocess.Popen(command, env=env, stdout=out, stderr=out, process_group=0) as process:
        try:
            yield until(lambda: re.search(r"listening on (http://\S+)", log.read_text()), log.read_text)[1]
        finally:
            os.killpg(process.pid, signal.SIGKILL)


class Workbench:
    def __init__(self, page):
        self.page = page
        self.status_bar = page.locator(".statusbar")
        self.hover_box = page.locator(".monaco-hover:visible")
        self.toasts = page.locator(".notifications-toasts")
        self.tabs = page.locator(".tabs-container")
        self.suggestions = page.locator(".suggest-widget.visible .monaco-list-row")
        self.panel = page.frame_locator("iframe.webview").frame_locator("#active-frame")
        self.picture = self.panel.get_by_role("img", name="The live page")

    @classmethod
    @contextlib.asynccontextmanager
    async def opened(cls, browser, address, folder):
        context = await browser.new_context(viewport={"width": 1280, "height": 800}, device_scale_factor=1.5)
        context.set_default_timeout(PATIENCE_MS)
        expect.set_options(timeout=PATIENCE_MS)
        bench = cls(await context.new_page())
        try:
            await bench.page.goto(f"{address}?folder={quote(str(folder))}")
            await bench.row("features").wait_for()
            yield bench
        except BaseException:
            await bench.screenshot(f"failure-{folder.parent.name}")
            raise
        finally:
            await context.close()

    async def screenshot(self, name, **options):
        await self.page.screenshot(path=SCREENSHOTS / f"{name}.png", **options)

    async def pick(self, typed, shown):
        await self.page.keyboard.press("F1")
        await self.page.locator(".quick-input-box input").fill(typed)
        await self.page.locator(".quick-input-list .monaco-list-row", has_text=shown).first.click()

    async def command(self, title):
        await self.pick(f">{title}", title)

    async def open(self, path):
        name = path.rpartition("/")[2]
        await self.pick(path, name)
        await self.tabs.locator(".tab.active", has_text=name).wait_for()

    async def save(self):
        await self.page.keyboard.press("Control+s")
        await expect(self.tabs.locator(".tab.dirty")).to_have_count(0)

    async def wait_for_colour(self, colour, box=None):
        """Until the picture of the live page shows a patch of it, anywhere or in a box of the page."""
        await self.picture.evaluate(_UNTIL_COLOURED, [colour, box, PATIENCE_MS])

    def row(self, text, within=".sidebar"):
        return self.page.locator(f"{within} .monaco-list-row", has_text=text).first

    def lenses(self, state):
        """The row of lenses that starts with `state`."""
        return self.page.locator(".codelens-decoration:visible", has_text=state)

    async def click_lens(self, state, title):
        await self.lenses(state).locator("a").filter(has_text=re.compile(f"^{title}$")).click()

    async def type(self, text):
        """At a person's speed, so that the server answers between the keys."""
        await self.page.keyboard.type(text, delay=150)

    async def move_to_suggestion(self, start):
        """A late answer to an earlier key puts the list back at its top, so the choice must stay for a moment."""
        await expect(self.suggestions.first).to_be_visible()
        focused = self.suggestions.and_(self.page.locator(".focused"))

        async def is_reached():
            return (await focused.get_attribute("aria-label")).startswith(start)

        deadline = time.monotonic() + PATIENCE_MS / 1000
        while time.monotonic() < deadline:
            if await is_reached():
                await self.page.wait_for_timeout(700)
                if await is_reached():
                    return
            await self.page.keyboard.press("Control+ArrowDown")  # with no list, this moves nothing
        raise AssertionError(f"{start} is not offered")

    def line(self, text):
        return self.page.locator(".view-line", has_text=text)

    def word(self, line, word):
        return self.page.locator(".view-line", has_text=line).locator("span span", has_text=word).first

    async def hover(self, line, word, showing):
        """A redraw can close a hover, so it is asked for until it stays."""
        for attempts_left in reversed(range(12)):
            await self.status_bar.hover()
            await self.word(line, word).hover()
            try:
                return await expect(self.hover_box.filter(has_text=showing).first).to_be_visible(timeout=10_000)
            except AssertionError:
                if not attempts_left:
                    raise
        return None

    async def act(self, row, action):
        await row.hover()
        await row.get_by_role("button", name=action, exact=True).click()
