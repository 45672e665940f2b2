"""Style defects in the real applications, each against a picture of its whole page. Each should be red."""

import tomllib
from contextlib import contextmanager
from pathlib import Path

from tests.bench.heal_proxy import changed
from tests.field.apps import free_port, running
from tests.field.build import why
from tests.field.releases import app_of, applications

DEFECTS = tomllib.loads(Path(__file__).with_name("style_defects.toml").read_text(encoding="utf-8"))
SIGN_IN = """Feature: Looks
  Scenario: Sign in
    Given I open "{}"
    And I fill in "{}" with "{user}"
    And I fill in "Password" with "{user}-pass-123"
    And I click the "{}" button
    Then I should see "{}"
"""
SIGN_INS = {
    "django": SIGN_IN.format("/admin/", "Username", "Log in", "Site administration", user="admin"),
    "wagtail": SIGN_IN.format("/admin/pages/3/", "Username", "Sign in", "Spring sale", user="admin"),
    "gitea": SIGN_IN.format("/user/login", "Username or Email Address", "Sign In", "Repositories", user="alice"),
}
# Each page's address, and what changes on it by itself.
PAGES = {
    "django": {"list": ("/admin/shop/product/", ""), "form": ("/admin/shop/product/1/change/", "")},
    "wagtail": {"list": ("/admin/pages/3/", 'the "Updated" column'), "form": ("/admin/users/new/", "")},
    "gitea": {
        "list": ("/alice/webshop/issues", '".flex-item-body" and the footer'),
        "form": ("/user/settings", "the footer"),
    },
}


@contextmanager
def pictured(measurement, stage, name):
    """A project with accepted pictures of the sound application, and the proxy that it is reached through."""
    project, feature = measurement.build.project(f"{stage}/{name}-{measurement.part[0]}"), SIGN_INS[app_of(name)]
    for page, (path, ignoring) in PAGES[app_of(name)].items():
        check = "the page should look as before" + f", ignoring {ignoring}" * bool(ignoring)
        feature += f'  Scenario: {page}\n    Given I open "{path}"\n    Then {check}\n'
    (project.root / "features").mkdir()
    (project.root / "features/looks.feature").write_text(feature, encoding="utf-8")
    port = free_port()
    with changed(f"http://127.0.0.1:{port}", []) as proxy, running(name, port=port, public_url=proxy.url):
        sessions = {"user": {"signIn": "features/looks.feature:Sign in"}}
        settings = {"baseURL": proxy.url, "provider": "builtin", "sessions": sessions, "session": "user"}
        project.configure(**settings)
        results = project.run()
        if len(project.accept(results)) != len(results):
            raise RuntimeError(f"{name} was not recorded: {[*map(why, results)]}")
        yield project, proxy, settings


def edit_for(defect):
    if "css" in defect:
        return "</head>", f"<style>{defect['css']}</style></head>"
    return rf"<link[^>]*/{defect['drop']}[^/>]*\.css[^>]*>", ""


def measure(measurement, names):
    for name in applications(names):
        defects = DEFECTS[app_of(name)]
        if not (chosen := measurement.choose("looks", name, defects)):
            continue
        with pictured(measurement, "looks", name) as (project, proxy, settings):
            project.configure(**settings, actionTimeoutMs=2000)
            results = {}
            for defect in chosen:
                proxy.edits = [edit := edit_for(defects[defect])]
                proxy.unused, page = {edit[0]}, defect.partition(":")[0]
                run = project.run("--no-agent", f"features/looks.feature:{page}")
                results[defect] = next(each for each in run if each["name"] == page), not proxy.unused
            # The sound site is run last, so that a page that has changed by itself cannot score.
            proxy.edits = []
            sound = {each["name"]: each for each in project.run("--no-agent")}
        for defect, (result, was_made) in results.items():
            if not was_made or sound[result["name"]]["status"] != "green":
                reason = why(sound[result["name"]]) or "the defect did not get into the page"
                measurement.add("looks", name, defect, "not measured", reason)
            else:
                is_seen = any(picture["difference"] for picture in result["pictures"])
                other = "red for another reason" if result["status"] == "red" else result["status"]
                measurement.add("looks", name, defect, "caught" if is_seen and result["error"] else other, why(result))
