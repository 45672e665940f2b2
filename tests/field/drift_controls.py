"""Every control that an application renamed between two releases, found mechanically, each in a scenario of its own.

A control is the same one if it alone on the same page has that address, HTML name or id, or posts that form.
"""

import json
import re
import tomllib
from collections import Counter
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import TimeoutError as PlaywrightTimeoutError

from tests.field import oracle
from tests.field.apps import running
from tests.field.build import SUITES, is_suggested, why
from tests.field.drift_releases import SIGNATURE, SURVEYS
from tests.field.releases import app_of
from tests.field.restore import copy_data
from tests.field.suite import Scenario, Step

_IDENTITY = Path(__file__).with_name("identity.js").read_text()
_READ = f"all => all.map(one => [({_IDENTITY})(one), ({SIGNATURE})(one).words])"
_STEPS = {
    "click": 'I click "{words}"',
    "fill": 'I fill in "{words}" with "x"',
    "select": 'I select "{option}" from "{words}"',
    "check": 'I check "{words}"',
    "uncheck": 'I uncheck "{words}"',
}


def measure(measurement, old, new, add, is_wanted):
    group, project = f"renamed from {old} to {new}", measurement.build.project(f"drift/renamed-{old}")
    if not (pages := tomllib.loads((SUITES / "pages.toml").read_text()).get(app_of(old))):
        return
    renamed = _renamed(*(_controls(release, pages, project) for release in (old, new)))
    renamed = {name: renamed[name] for name in measurement.choose("drift", group, filter(is_wanted, renamed))}
    if not renamed:
        return
    names = {f"Control {at}": name for at, name in enumerate(renamed)}
    for title, name in names.items():
        path, identity, words, _ = renamed[name]
        step = _STEPS[identity["does"]].format(words=words, **identity)
        scenario = Scenario(title, (Step("Given", f'I open "{path}"'), Step("When", step)))
        scenario.write(project.root, scenario.slug)
    with _signed_in(old, project):
        recorded = {one["name"]: one["feature"] for one in project.accept(project.run())}
    for title in names.keys() - recorded.keys():
        print(f"not recorded on {old}, so not moved: {names[title]}", flush=True)
    with _signed_in(new, project):
        results = project.run(*recorded.values()) if recorded else []
    for result in results:
        path, _, _, words = renamed[name := names[result["name"]]]
        outcome = "suggested" if is_suggested(result) else {"yellow": "healed"}.get(result["status"], result["status"])
        if result.get("proposal"):
            (action, *_) = json.loads((project.root / result["proposal"]).read_text())["recording"]["steps"][1][
                "actions"
            ]
            outcome = outcome if _is_it(action["target"].get("seen", {}), renamed[name][1]) else "wrong heal"
        add(group, name, outcome, f'on {path} it became "{words}" | {why(result)}')


def _is_it(seen, identity):
    if "href" in identity:
        return seen.get("href") == "".join(identity["href"].partition("?")[:2])
    is_same = seen.get("id") == identity["id"] if "id" in identity else seen.get("htmlName") == identity["name"]
    return is_same and ("posts" not in identity or seen.get("type") == "submit")


def _renamed(before, after):
    """By `action "old name"`: the page, the identity and both names. A change of case or punctuation is no rename."""
    found = {}
    for path, controls in before.items():
        for key, was in controls.items():
            now = after[path].get(key)
            if now and '"' not in was and re.findall(r"\w+", was.casefold()) != re.findall(r"\w+", now.casefold()):
                identity = json.loads(key)
                found.setdefault(f'{identity["does"]} "{was}"', (path, identity, was, now))
    return found


def _controls(release, pages, project):
    """For each page, the name of each control by its identity. Saffron has no part in it, so it is kept."""
    shelf = SURVEYS / release / "controls.json"
    method = [_READ, pages]
    if shelf.exists() and (kept := json.loads(shelf.read_text()))["method"] == method:
        return kept["controls"]
    controls = {}
    with _signed_in(release, project) as app, oracle.browser() as browser:
        page = browser.new_context(base_url=app.url, storage_state=project.root / "session.json").new_page()
        for path in pages:
            is_there = page.goto(path, timeout=60_000).ok
            with suppress(PlaywrightTimeoutError):  # an editor that polls is never idle
                page.wait_for_load_state("networkidle", timeout=5000)
            read = page.locator("a, button, input, select, textarea").filter(visible=True).evaluate_all(_READ)
            named = [(json.dumps(key), words.strip(" :*")) for key, words in read if is_there and key]
            counts = Counter(key for key, _ in named)
            controls[path] = {key: words for key, words in named if counts[key] == 1 and words}
    shelf.parent.mkdir(parents=True, exist_ok=True)
    shelf.write_text(json.dumps({"method": method, "controls": controls}))
    return controls


@contextmanager
def _signed_in(release, project):
    """The project runs as the administrator, whose session outlives a reset."""
    with running(release) as app:
        with oracle.browser() as browser:
            page = browser.new_context(base_url=app.url).new_page()
            page.goto("/admin/login/?next=/admin/", timeout=60_000)
            page.fill("#id_username", "admin")
            page.fill("#id_password", "admin-pass-123")
            page.press("#id_password", "Enter")
            page.wait_for_url(f"{app.url}/admin/")
            page.context.storage_state(path=project.root / "session.json")
        copy_data(app.folder / "live", app.folder / "seed")
        project.use(app, storageState="session.json", retries=0, reuseSteps=False)
        yield app
