"""Every step that live authoring offers must parse, and find the element that it was made for.

The pages are each gallery page as its checks start and leave it, and each one that the suites' scenarios pass through.
It runs in this process, so it always measures this checkout.
"""

import asyncio
import json
import os
from pathlib import Path

from saffron.browser.host import BrowserHost
from saffron_schema.config import Config
from tests.field.apps import running
from tests.field.build import ENVIRONMENT
from tests.field.releases import app_of, applications
from tests.field.suite import suite
from tests.gallery.checks import all_checks, write_scenario
from tests.gallery.site import LIBRARIES, Gallery, built
from tests.live.offered import faults_of
from tests.live.prompt import Prompt


def measure(measurement, names):
    os.environ["SAFFRON_BROWSER_ARGS"] = ENVIRONMENT["SAFFRON_BROWSER_ARGS"]
    asyncio.run(_measure(measurement, names))


async def _measure(measurement, names):
    host = BrowserHost(Config(), Path.cwd())
    try:
        for library in (each for each in LIBRARIES if not names or each in names or "gallery" in names):
            await _on_gallery(Walk(measurement, host, library))
        for name in applications(names):
            await _on_application(Walk(measurement, host, name))
    finally:
        await host.close()


async def _on_gallery(walk):
    checks = {check.name: check for check in all_checks() if check.library == walk.group}
    with Gallery(built()) as gallery:
        walk.project.configure(baseURL=gallery.url)
        write_scenario(walk.project.root, "gallery", "Check", "/", "")
        for name in walk.measurement.choose("offers", walk.group, checks):
            check = checks[name]
            gallery.show("/", check.library, check.start if check.is_action else check.true)
            await walk.through(name, ['Given I open "/"', *check.steps.strip().splitlines()])


async def _on_application(walk):
    scenarios = suite(app_of(walk.group))
    if chosen := walk.measurement.choose("offers", walk.group, scenarios):
        with running(walk.group) as app:
            walk.project.use(app)
            for name in chosen:
                await walk.through(name, [" ".join(step) for step in scenarios[name].steps if not step.is_check])


class Walk:
    """An offer is tried again only where the page around it differs, so a page that comes up often is tried once."""

    def __init__(self, measurement, host, group):
        self.measurement, self.host, self.group = measurement, host, group
        self.project = measurement.build.project(f"offers/{group}-{measurement.part[0]}")
        self._tried = {}

    async def through(self, name, lines):
        count, faults = 0, []
        async with Prompt.opened(self.host, self.project.root) as prompt:
            for line in lines:
                if not (await prompt.ask(line)).ok:
                    print(f"{self.group}: {name} stopped at {line}", flush=True)  # other stages measure that
                    break
                if prompt.session.now.dialogs.unanswered or prompt.console.is_mid_step:
                    continue
                await prompt.session.recorder.settle()
                offers = await prompt.console.page.offers()
                shape = json.dumps([prompt.page.url, [each.text for each in offers if each.keyword != "Then"]])
                tried = self._tried.setdefault(shape, set())
                fresh = [offer for offer in offers if offer.text not in tried]
                tried.update(offer.text for offer in fresh)
                count += len(fresh)
                faults += [f"{prompt.page.url}  {each}" for each in await faults_of(prompt.console.page, fresh)]
        detail = "\n    ".join([f"{len(faults)} of {count} offers", *faults])
        self.measurement.add(
            "offers", self.group, name, "wrong" if faults else "right", detail, offered=count, faults=len(faults)
        )
