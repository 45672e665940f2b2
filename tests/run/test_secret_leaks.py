"""A different secret comes from each source, and none may reach a file or an output."""

import base64
import io
import json
import subprocess
import zipfile

from PIL import Image, ImageChops, ImageSequence

from tests.harness.pages import Answer

SOURCES = (
    *("variable", "capitals", "in_url", "world", "unnamed", "column", "data", "basic", "header"),
    *("sign_in_cookie", "sign_in_storage", "sign_in_database", "state_cookie", "state_database"),
    *("later_cookie", "replaced_cookie", "session_storage", "in_memory", "refresh", "captured"),
)
S = {source: f"zq{number:02}k7x{source[:3]}4w9" for number, source in enumerate(SOURCES)}

GIVEN = (".env", "saffron.config.json", "state.json", "data/row.json")
REPORTERS = ("--junit", "junit.xml", "--messages", "messages.ndjson", "--cucumber-json", "cucumber.json")

# Whatever is secret is drawn in red, so that a picture can be searched for it.
STYLE = "<style>p, input:not([type]) {color: red; font: bold 30px sans-serif}</style>"
DATABASE = """<script>
const database = () => new Promise((done) => {
  const opening = indexedDB.open("app");
  opening.onupgradeneeded = () => opening.result.createObjectStore("items");
  opening.onsuccess = () => done(opening.result.transaction("items", "readwrite").objectStore("items"));
});</script>"""
SIGN_IN = f"""{DATABASE}<h1>Sign in</h1><script>
localStorage.me = JSON.stringify({{name: "Margaret", t: "{S["sign_in_storage"]}"}});
localStorage.theme = "dark"; document.cookie = "lang=en"; document.cookie = "plan=enterprise";
database().then((store) => store.put({{v: "{S["sign_in_database"]}"}}, 1).onsuccess =
  () => document.body.append("Welcome"));
</script>"""
ACCOUNT = f"""{STYLE}{DATABASE}<h1>Account</h1><p id=shown></p><script>
sessionStorage.s = "{S["session_storage"]}";
database().then((store) => store.get(1).onsuccess = async (got) => {{
  await fetch("/rotate"); await fetch("/rotate?again");
  const issued = await (await fetch("/token")).json();
  const held = [document.cookie, localStorage.me, sessionStorage.s, got.target.result?.v].join(" ");
  console.error("refused " + held + " " + btoa(sessionStorage.s) + " {S["replaced_cookie"]}");
  await fetch("/missing?access_token=" + issued.a, {{headers: {{"X-Auth": issued.a}}}});
  shown.textContent = held;
  document.body.append("Loaded");
}});
</script>"""
FORM = f"""{STYLE}<label>Code <input oninput="said.textContent = 'Code ' + value"></label>
<label>Word <input type=password oninput="console.error('tried ' + value)"></label>
<p id=said style="text-transform: uppercase"></p>"""

FEATURE = """
    Feature: Leaks
      Scenario: Sign in
        Given I open "/sign-in"
        Then I should see "Welcome"

      Scenario: Passes with secrets on the page
        Given As "member" I open "/account"
        Then I should see "Loaded"

      Scenario: Cookie check
        Given As "member" I open "/account"
        Then I should see "Loaded"
        And the cookie "u" should be "other" within 0.5 seconds

      Scenario: State file
        Given As "stored" I open "/account"
        Then I should see "Loaded"
        And there should be no console errors

      Scenario: Preferences
        Given As "member" I open "/preferences"
        Then the page title should be "Other" within 0.5 seconds

      Scenario Outline: Typed
        Given I open "/form"
        When I fill in "Code" with "{env:CAPITALS}"
        And I fill in "Word" with "<password>"
        And I fill in "Word" with "{data:row.pin}"
        Then the element "#said" should have the text "Other" within 0.5 seconds
        Examples:
          | password          |
          | {data:row.word}   |

      @api
      Scenario: Captured
        When I send a GET request to "/grant"
        And I save "t" from the response as "t"
        And I send a GET request to "/echo" with the header "Authorization" set to "Bearer {captured:t}"
        Then the response status should be 200

      Scenario: Python
        Given I open "/form"
        When my code types a secret
        Then I should see "Other" within 0.5 seconds

      @hooked
      Scenario: Hook
        Given I open "/form?{env:VARIABLE}"
"""
STEPS = """
    import logging, subprocess, sys
    import click
    from urllib.parse import urlsplit
    from saffron import step

    @step("my code types a secret")
    async def type_secret(page, request, world):
        secret = world.env("WOR" + "LD")
        await page.get_by_label("Code").fill(secret)
        await request.get(world.base_url + "/rotate?again")
        print("printed", secret, urlsplit(world.env("ADDRESS")).password, await page.context.cookies())
        logging.warning("logged %s", secret)
        click.echo(f"echoed {secret}")
        sys.stdout.writelines(["lines ", secret, "\\n"])
        sys.stderr.buffer.write(f"bytes {secret}\\n".encode())
        subprocess.run([sys.executable, "-c", "import sys; print('child', sys.argv[1])", secret])
"""


def serve(site):
    def cookie(name, source):
        return {"Set-Cookie": f"{name}={S[source]}"}

    site["/sign-in"] = Answer(SIGN_IN, headers={"Set-Cookie": f"u={S['sign_in_cookie']}; HttpOnly"})
    site["/rotate"] = lambda asked: Answer(
        headers=cookie("r", "later_cookie" if "?" in asked.path else "replaced_cookie")
    )
    site["/token"], site["/grant"] = {"a": S["in_memory"], "refresh_token": S["refresh"]}, {"t": S["captured"]}
    site["/echo"] = lambda asked: Answer(
        f"{asked.headers['authorization']} {asked.headers['x-api-key']} {S['basic']}", 403
    )
    site["/account"], site["/form"] = ACCOUNT, FORM
    site["/preferences"] = "<title>Margaret: en, dark, enterprise</title><h1>Preferences</h1>"


def serve_sound_app(site):
    """Every scenario passes on it."""
    site["/account"] = "<h1>Account</h1><p>Loaded</p>"
    site["/sign-in"] = Answer(SIGN_IN, headers={"Set-Cookie": "u=other"})
    site["/form"] = "<label>Code <input></label><label>Word <input type=password></label><p id=said>Other</p>"
    site["/preferences"], site["/echo"] = "<title>Other</title><h1>Preferences</h1>", "ok"


def state_file(site):
    cookie = {"name": "u", "value": S["state_cookie"], "domain": "127.0.0.1", "path": "/", "expires": -1}
    store = {"name": "items", "autoIncrement": False, "indexes": []}
    store["records"] = [{"key": 1, "value": {"v": S["state_database"]}}]
    origin = {"origin": site.url, "localStorage": [], "indexedDB": [{"name": "app", "version": 1, "stores": [store]}]}
    return {"cookies": [cookie | {"httpOnly": False, "secure": False, "sameSite": "Lax"}], "origins": [origin]}


def unpacked(name, content):
    if content.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            for member in archive.namelist():
                yield from unpacked(f"{name}/{member}", archive.read(member))
    else:
        yield name, content


def has_red(picture):
    for frame in ImageSequence.Iterator(Image.open(io.BytesIO(picture))):
        red, green, blue = frame.convert("RGB").split()
        if ImageChops.subtract(red, ImageChops.lighter(green, blue)).getextrema()[1] > 150:
            return True
    return False


def leaks_in(name, content):
    if name.endswith((".png", ".webp", ".jpeg")):
        return ["a picture"] * has_red(content)
    return [
        source
        for source, secret in S.items()
        if secret.encode() in content.lower()
        or any(base64.b64encode(bytes(shift) + secret.encode())[4:-4] in content for shift in range(3))
    ]


def set_up(folder, site):
    serve(site)
    subprocess.run(["git", "init"], cwd=folder.root, check=True, capture_output=True)
    variables = {name.upper(): S[name] for name in ("variable", "capitals", "world", "unnamed")}
    variables["ADDRESS"] = f"postgres://app:{S['in_url']}@db/shop"
    folder.write(".env", "".join(f"{name}={value}\n" for name, value in variables.items()))
    folder.write("features/a.feature", FEATURE)
    folder.write("steps/typing.py", STEPS)
    folder.write("data/row.json", {"word": S["column"], "pin": S["data"]})
    folder.write("state.json", state_file(site))
    folder.configure(
        baseURL=site.url,
        trace="on",
        video="on",
        retries=0,
        context={"httpCredentials": {"username": "team", "password": S["basic"]}},
        api={"headers": {"X-Api-Key": S["header"]}},
        sessions={"member": {"signIn": "features/a.feature:Sign in"}, "stored": {"storageState": "state.json"}},
        beforeScenario=[{"tags": "@hooked", "command": "echo $UNNAMED $VARIABLE && exit 1"}],
    )


def run_without_a_leak(folder, *arguments):
    ran = folder.saffron("run", "--verbose", *REPORTERS, *arguments)
    exported = folder.saffron("export", "--traces")
    assert (ran.code, exported.code) == (1, 0), ran.output + exported.output

    written = {name: (folder.root / name).read_bytes() for name in folder.files("**/*") if name not in GIVEN}
    written["terminal"] = (ran.output + exported.output).encode()
    files = dict(each for name, content in written.items() for each in unpacked(name, content))
    assert {name: found for name, content in files.items() if (found := leaks_in(name, content))} == {}
    return ran


def test_no_secret_from_any_source_reaches_any_file_or_output(folder, site):
    set_up(folder, site)
    ran = run_without_a_leak(folder)
    results = {each["name"]: each for each in folder.report["scenarios"]}
    passed = [name for name, each in results.items() if each["status"] != "red"]
    assert passed == ["Sign in", "Passes with secrets on the page"], ran.output
    assert 'but saw "********"' in results["Cookie check"]["error"]
    assert "/missing?access_token=********: 404" in json.dumps(results["State file"]["pageProblems"])
    assert "Bearer {captured:t} ******** ********" in results["Captured"]["error"]
    assert "{env:CAPITALS}" in results["Typed"]["error"]
    assert "| ******** {env:VARIABLE}" in results["Hook"]["error"]
    assert "printed {env:WORLD} ******** [{'name': 'r', 'value': '********'" in ran.output
    for way in ("logged", "echoed", "lines", "bytes", "child"):
        assert f"{way} {{env:WORLD}}" in ran.output
    assert "added to .gitignore" in ran.output
    assert "Margaret: en, dark, enterprise" in results["Preferences"]["error"]
    assert [name for name, each in results.items() if each.get("video")] == ["Sign in", "Preferences"]
    assert [name for name, each in results.items() if not each.get("trace")] == ["Captured", "Hook"]


def test_nor_when_committed_recordings_fail(folder, site):
    set_up(folder, site)
    serve_sound_app(site)
    recorded = folder.saffron("run", "--no-verify", "--trace", "off", "--video", "off", "--filter", "not @hooked")
    assert recorded.code == 0, recorded.output
    folder.saffron("accept", "--all", "--include-unverified")
    serve(site)
    ran = run_without_a_leak(folder, "--filter", "not @hooked")
    failed = {each["name"]: each for each in folder.report["scenarios"] if each["status"] == "red"}
    assert [*failed] == ["Cookie check", "State file", "Preferences", "Typed", "Captured", "Python"], ran.output
    assert {each["mode"] for each in failed.values()} == {"replay"}
    assert 'but saw "********"' in failed["Cookie check"]["error"]
    assert "{env:CAPITALS}" in failed["Typed"]["error"]
