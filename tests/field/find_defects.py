"""Adds to found/APP.jsonl, the defects that the `defects` stage measures. No build of Saffron has a say in them.

    python -m tests.field.find_defects django 100       until there are 100
    python -m tests.field.find_defects django 12 --scripts

Lines that a scenario runs are changed in a seeded order. A change is kept when the words that a check
expects to see are nowhere in its page's HTML any more, or else when the oracle fails at a step with it.
It can be stopped at any time, and goes on from its notes in build/field/. Delete those after changing a suite.
"""

import argparse
import json
import random
import re
import shutil
import subprocess
from collections import Counter
from contextlib import closing

from tests.field import oracle
from tests.field.apps import running, site_command
from tests.field.build import ROOT
from tests.field.defects import FOUND, found, switch_to
from tests.field.releases import CACHE
from tests.field.sites.operators import defects_of
from tests.field.suite import suite

PACKAGES = {
    "django": ["django/contrib/admin/", "django/contrib/auth/forms.py", "django/forms/", "django/core/paginator.py"],
    "wagtail": [f"wagtail/{part}/" for part in ("admin", "actions", "users", "images", "contrib/redirects")],
}
# Wagtail ships its scripts minified, so they have no lines to change.
SCRIPTS = {
    "django/contrib/admin/static/admin/js/actions.js": "Delete the selected products",
    "django/contrib/admin/static/admin/js/inlines.js": "Add a product with a variant",
    "django/contrib/admin/static/admin/js/prepopulate.js": "Add a product with a variant",
    "django/contrib/admin/static/admin/js/urlify.js": "Add a product with a variant",
}
MOST_AT_ONE_STEP = 4


def failing_step(context, app, scenario, defect, after_step=lambda page, index: None):
    app.reset()
    with oracle.tab(context) as page:
        page.request.get(switch_to(defect))
        for index, step in enumerate(scenario.steps):
            if not oracle.do(page, step):
                return index
            after_step(page, index)
    return None


def broken_step(context, app, scenario, defect):
    for word in defect.pop("gone", ()):
        steps = [step for step in scenario.steps if f'"{word}"' in step.text]
        if steps and all(step.text.startswith("I should see") for step in steps):
            defect["oracle"] = "html"
            return steps[0]
    defect["oracle"] = "browser"
    index = failing_step(context, app, scenario, defect)
    return None if index is None else scenario.steps[index]


def visits(context, app, scenario):
    """The pages that the scenario asks for, each with the words of the steps that look at it."""
    requests = []

    def note(page, index):
        step = scenario.steps[index]
        if requests and not step.text.startswith("I open"):
            # The answer to a form is looked at together with the page that it redirects to.
            looked_at = requests[-2] if len(requests) > 1 and requests[-1].get("redirected") else requests[-1]
            looked_at["words"] += re.findall(r'"([^"]+)"', step.text) + ["<tr>"] * ("table" in step.text)
            looked_at["words"] += [f"<{mark}>" for mark in ("checked", "selected") if mark in step.text]
        for at, request in enumerate(new := page.request.get("/__field/pages").json()):
            requests.append({**request, "words": [], "redirected": at > 0 and "login" not in new[0]["path"]})

    context.request.get("/__field/pages")
    failed = failing_step(context, app, scenario, None, note)
    assert failed is None, f"the oracle fails on the sound application: {scenario.name}: {scenario.steps[failed]}"
    return requests


def in_source(context, app, name, skip):
    kept = ROOT / f"build/field/visits-{name}.json"
    if not kept.exists():
        kept.write_text(json.dumps({one.name: visits(context, app, one) for one in suite(name).values()}))
    order = {"visits": json.loads(kept.read_text()), "packages": PACKAGES[name], "skip": skip}
    order["coverage"] = str(kept.with_name(f"coverage-{name}.json"))
    shutil.copytree(app.folder / "seed", app.folder / "sieve")
    command = site_command(app.release, "sieve", app.folder / "sieve")
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as sieve:
        try:
            sieve.stdin.write(json.dumps(order))
            sieve.stdin.close()
            yield from map(json.loads, sieve.stdout)
        finally:
            sieve.kill()


def in_scripts(app, skip):
    (packages,) = (CACHE / app.release).glob("lib/*/site-packages")
    defects = [
        {**defect, "scenario": scenario}
        for file, scenario in SCRIPTS.items()
        for number, line in enumerate((packages / file).read_text(encoding="utf-8").split("\n"), 1)
        for defect in list(defects_of(file, number, line))[-1:]
    ]
    random.Random(1).shuffle(defects)
    yield from (defect for defect in defects if f"{defect['file']}:{defect['line']}" not in skip)


def main(name, wanted, scripts):
    scenarios, tried = suite(name), ROOT / f"build/field/tried-{name}.txt"
    tried.parent.mkdir(parents=True, exist_ok=True)
    tried.touch()
    kept = [defect for defect in found(name).values() if defect["file"].endswith(".js") == scripts]
    skip = [*tried.read_text().split(), *(f"{defect['file']}:{defect['line']}" for defect in kept)]
    with running(name) as app, oracle.browser() as browser:
        context = browser.new_context(base_url=app.url)
        with closing(in_scripts(app, skip) if scripts else in_source(context, app, name, skip)) as candidates:
            for defect in candidates:
                if len(kept) >= wanted:
                    break
                if scripts:  # the browser must not have the sound script in its cache
                    context.close()
                    context = browser.new_context(base_url=app.url)
                scenario = scenarios.get(defect["scenario"])
                if step := scenario and broken_step(context, app, scenario, defect):
                    defect["step"] = step.text
                    if Counter(one["step"] for one in kept)[defect["step"]] < MOST_AT_ONE_STEP:
                        kept.append(defect)
                        with (FOUND / f"{name}.jsonl").open("a", encoding="utf-8") as file:
                            file.write(json.dumps(defect, ensure_ascii=False) + "\n")
                        print(len(kept), defect["kind"], defect["file"], defect["step"], sep=" | ", flush=True)
                with tried.open("a") as file:
                    file.write(f"{defect['file']}:{defect['line']}\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("name", choices=PACKAGES)
    parser.add_argument("wanted", type=int)
    parser.add_argument("--scripts", action="store_true")
    main(**vars(parser.parse_args()))
