"""Does the built-in healer mend harmless drift, and nothing else?

    python -m tests.bench.heal [--only WORDS] [--without-seen]

The scenarios of heal_features/ are recorded on the demo app and on Django's admin. Each entry of heal_changes.toml then
gets a run of its own. The healer is judged by what it did, so a heal that a later check caught still counts as wrong.
A suggested heal leaves its scenario red, and is counted apart.
The exit code is 1 if any heal is wrong, or if under 80% of the drift that breaks replay is healed.
"""

import argparse
import asyncio
import json
import shutil
import sys
import tempfile
import tomllib
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from saffron.browser.host import BrowserHost
from saffron.project.project import Project
from saffron_schema.config import Config
from tests.bench.example_project import example_project
from tests.bench.heal_proxy import changed
from tests.harness.demo_app import demo_app
from tests.harness.django_admin import PASSWORD, django_admin
from tests.harness.project import ProjectFolder
from tests.harness.runs import accept_all, run_in

HERE = Path(__file__).parent
TARGET = 0.8
VERDICTS = ("right", "wrong", "suggested", "declined", "unbroken", "error")
SETTINGS = {"provider": "builtin", "retries": 0, "verifyProposals": False, "screenshot": "off", "reuseSteps": False}


@dataclass(frozen=True)
class Change:
    group: str
    kind: str
    scenario: str
    name: str
    edits: list

    def __str__(self):
        return f"{self.group}, {self.kind}: {self.name} ({self.scenario})"


def read_changes():
    groups = tomllib.loads((HERE / "heal_changes.toml").read_text(encoding="utf-8"))
    return [Change(group, **entry) for group, entries in groups.items() for entry in entries]


def judge(change, result):
    """`unbroken` means that replay needed no heal, and `error` that the change did not test the healer."""
    healed = bool(result.adaptations) or "This heal came before" in (result.hint or "")
    declined = "not healed:" in (result.error or "")
    is_certain = any(" is now " in one for one in result.adaptations)
    if result.status == "red" and result.proposal and not (is_certain and change.group == "defect"):
        return "suggested"
    if healed and change.group == "defect":
        return "wrong"
    if declined:
        return "declined"
    if healed:
        return "right" if result.status == "yellow" else "wrong"
    return "unbroken" if result.status == "green" and change.group == "drift" else "error"


async def sign_in(host, url, path):
    context = await host.new_context(None)
    page = await context.new_page()
    await page.goto(f"{url}/admin/login/?next=/admin/")
    await page.fill("#id_username", "admin")
    await page.fill("#id_password", PASSWORD)
    await page.click("[type=submit]")
    await page.wait_for_url(f"{url}/admin/")
    await context.storage_state(path=path)
    await context.close()


async def record(host, folder, urls, wanted, *, hints):
    """Returns each wanted scenario's place and the address of its app."""
    shutil.rmtree(folder.root / "features")
    shutil.copytree(HERE / "heal_features", folder.root / "features")
    folder.write(".env", f"{folder.read('.env')}ADMIN_PASSWORD={PASSWORD}\n")
    await sign_in(host, urls["django"], folder.root / "sessions/admin.json")
    settings = folder.read("saffron.config.json")
    sessions = settings["sessions"] | {"admin": {"storageState": "sessions/admin.json"}}
    folder.configure(**SETTINGS, pages=settings["pages"], sessions=sessions, workers=3)
    places = {
        scenario.name: (f"{scenario.feature}:{scenario.line}", urls[Path(scenario.feature).stem])
        for scenario in Project.open(folder.root).scenarios()
        if scenario.name in wanted
    }
    for url in {url for _, url in places.values()}:
        folder.configure(baseURL=url)
        for result in await run_in(host, folder, *(place for place, at in places.values() if at == url)):
            if result.status != "yellow":
                raise SystemExit(f'"{result.name}" could not be recorded, at {result.failed_step}: {result.error}')
    accept_all(folder)
    for name in [] if hints else folder.files(".saffron/cache/*/*.json"):
        drop_hints = lambda fields: {key: value for key, value in fields.items() if key != "seen"}  # noqa: E731
        folder.write(name, json.loads((folder.root / name).read_bytes(), object_hook=drop_hints))
    return places


async def try_change(host, recorded, change, place, url):
    with changed(url, change.edits) as app, tempfile.TemporaryDirectory() as root:
        shutil.copytree(recorded.root, root, dirs_exist_ok=True)
        folder = ProjectFolder(Path(root))
        folder.configure(**recorded.settings | {"baseURL": app.url, "actionTimeoutMs": 2000, "pollIntervalMs": 400})
        (result,) = await run_in(host, folder, place)
    if app.unused:
        return "error", f"no page has {min(app.unused)}"
    return judge(change, result), " ".join(result.adaptations) or (result.error or "").replace("\n", "; ")


async def measure(changes, options):
    host, turn = BrowserHost(Config(), HERE), asyncio.Semaphore(options.jobs)
    with demo_app() as demo, django_admin() as admin, tempfile.TemporaryDirectory() as root:
        folder = example_project(Path(root), demo)

        async def one(change):
            async with turn:
                verdict, why = await try_change(host, folder, change, *places[change.scenario])
                if verdict == "error":  # on a busy machine, a page may miss the short time-out before the healer's turn
                    verdict, why = await try_change(host, folder, change, *places[change.scenario])
            expected = verdict in (("declined",) if change.group == "defect" else ("right", "unbroken"))
            print(f"{verdict:10}{change}" + ("" if expected and not options.why else f"\n{'':10}{why}"), flush=True)
            return verdict

        try:
            urls, wanted = {"demo": demo.url, "django": admin.url}, {change.scenario for change in changes}
            places = await record(host, folder, urls, wanted, hints=not options.without_seen)
            return await asyncio.gather(*map(one, changes))
        finally:
            await host.close()


def summarise(changes, verdicts):
    """Prints the table. Returns the count of each verdict, for drift and for defects."""
    rows = {}
    for change, verdict in zip(changes, verdicts, strict=True):
        rows.setdefault(f"{change.group}: {change.kind}", Counter())[verdict] += 1
    for group in ("drift", "defect"):
        rows[group] = sum((row for label, row in rows.items() if label.startswith(f"{group}:")), Counter())
    print(f"\n| Change | Cases | {' | '.join(map(str.capitalize, VERDICTS))} |\n|---|{'--:|' * (len(VERDICTS) + 1)}")
    for label, row in rows.items():
        print(f"| {label} | {row.total()} | {' | '.join(str(row[verdict]) for verdict in VERDICTS)} |")
    return rows["drift"], rows["defect"]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", action="append", metavar="WORDS", help="only changes whose line holds these")
    parser.add_argument("--without-seen", action="store_true", help="strip the hints; only wrong heals then fail")
    parser.add_argument("--why", action="store_true", help="print the healer's reason for every change")
    parser.add_argument("--jobs", type=int, default=4, help="changes tried at once")
    options = parser.parse_args()
    changes = [change for change in read_changes() if any(words in str(change) for words in options.only or [""])]
    if not changes:
        parser.error("no change matches --only")
    drift, defects = summarise(changes, asyncio.run(measure(changes, options)))
    broken, both = drift.total() - drift["unbroken"], drift + defects
    print(f"\n{both['wrong']} wrong. Healed {drift['right']} of the {broken} harmless changes that break replay.")
    enough = options.without_seen or drift["right"] >= TARGET * broken
    return 0 if enough and not both["wrong"] and not both["error"] else 1


if __name__ == "__main__":
    sys.exit(main())
