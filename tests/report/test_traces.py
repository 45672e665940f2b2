import base64
import gzip
import json
import subprocess
import zipfile
from urllib.parse import quote, quote_plus

import psutil
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.async_api import expect

from saffron.browser.artifacts.redaction import Redactor
from saffron.browser.artifacts.tracing import Tracer
from saffron.replay.engine import perform
from saffron.values.secrets import Masker
from tests.harness.actions import read_action
from tests.harness.pages import Answer
from tests.harness.project import SAFFRON
from tests.harness.runs import commit, run_in
from tests.replay.shorthand import see
from tests.report.made import PNG, command

SECRET, PASSWORD = 'Zq7x"Kv &é/9Wd>?>Lm', "Hn4b+Ry ü2Tc"
FORM = """<label>Token <input id=t name=t></label> <label>Password <input id=p name=p type=password></label>
<button onclick="send()">Go</button> <p id=out></p>
<script>
t.oninput = () => console.log(t.value);
async function send() {
  const both = {t: t.value, p: p.value}, text = JSON.stringify(both);
  p.value = "";
  console.log(both, {[both.t]: 1});
  document.cookie = "c=" + encodeURIComponent(btoa("x" + both.t));
  const zipped = await new Response(new Blob([text]).stream().pipeThrough(new CompressionStream("gzip"))).blob();
  await fetch("/echo?" + new URLSearchParams(both), {method: "POST", body: text,
    headers: {Authorization: "Basic " + btoa("me:" + both.p)}});
  await fetch("/echo", {method: "POST", body: await zipped.arrayBuffer()});
  out.textContent = "Sent " + both.t + " and " + both.p;
}
</script>"""


def field(action, label, value):
    return {"action": action, "target": {"label": label}, "value": value}


def contents(path):
    with zipfile.ZipFile(path) as file:
        return {name: file.read(name) for name in file.namelist()}


def events(files, kind):
    return [event for event in map(json.loads, files["trace.trace"].splitlines()) if event["type"] == kind]


def cores(data):
    return [base64.b64encode(bytes(shift) + data)[4:-4] for shift in range(3)]


async def test_a_trace_is_grouped_by_step_scrubbed_and_opens_in_the_viewer(host, site, folder):
    site["/"], site["/echo"] = FORM, lambda asked: Answer({"got": asked.body}, delay=0.2)  # after the click's snapshot
    folder.configure(baseURL=site.url, trace="on")
    folder.write(".env", f"TOKEN='{SECRET}'")
    folder.write(
        "features/a.feature",
        """
        Feature: A
          Scenario: Sign in
            Given I open "/"
            When I sign in with {env:TOKEN}
            Then I should see "Sent"
            And As "Guest" I open "/"
          Scenario: Look around
            Given I open "/"
            Then I should see "Go"
        """,
    )
    home, go = {"action": "goto", "url": "/"}, {"role": "button", "name": "Go"}
    sign_in = [
        field("type", "Token", "{env:TOKEN}"),
        field("fill", "Password", PASSWORD),
        {"action": "click", "target": go},
    ]
    sent = {"action": "expectVisible", "target": {"text": "Sent"}}
    commit(folder, "Sign in", home, sign_in, sent, [home, sent | {"target": go}])
    commit(folder, "Look around", home, sent | {"target": go})
    signed_in, plain = await run_in(host, folder, no_agent=True)
    assert (signed_in.error, plain.error, signed_in.warnings) == (None, None, [])
    assert len(site.hits("/echo")) == 2

    files = contents(folder.root / signed_in.trace)
    everything = b"\n".join(files.values())
    traces = [
        b"Zq7x",
        b"9Wd",
        b"Hn4b",
        b"2Tc",
        b"\x1f\x8b",
        *cores(SECRET.encode("latin-1")),
        *cores(PASSWORD.encode("latin-1")),
    ]
    assert [trace for trace in traces if trace in everything] == []
    assert b"Sent {env:TOKEN} and ********" in everything
    groups = [event["title"] for event in events(files, "before") if event["method"] == "tracingGroup"]
    assert groups == ['Given I open "/"', "When I sign in with {env:TOKEN}", 'Then I should see "Sent"']
    assert not events(files, "screencast-frame")
    # A page can show another scenario's secret.
    assert not events(contents(folder.root / plain.trace), "screencast-frame")
    assert command(folder, "trace", "sign", "--as", "Guest", "--no-open").output.endswith(
        "sign-in/trace.as-guest.zip\n"
    )

    viewer = psutil.Popen(
        [*SAFFRON, "trace", "Sign in", "--port", "0"], cwd=folder.root, stdout=subprocess.PIPE, text=True
    )
    context = await host.new_context(None)
    try:
        address = next(line.split()[-1] for line in viewer.stdout if "http://127.0.0.1" in line)
        tab = await context.new_page()
        await tab.goto(address)
        await tab.get_by_role("treeitem").filter(has_text='Then I should see "Sent"').click(timeout=30_000)
        shown = tab.frame_locator("iframe.snapshot-visible").locator("#out")
        await expect(shown).to_have_text("Sent {env:TOKEN} and ********", timeout=30_000)
    finally:
        await context.close()
        for process in [*viewer.children(recursive=True), viewer]:
            process.kill()
        viewer.communicate()


async def test_a_project_without_secrets_keeps_the_film_strip(host, site, folder):
    site["/"] = "<p>Ready"
    folder.configure(baseURL=site.url, trace="on")
    folder.write("features/a.feature", 'Feature: A\nScenario: Look\nGiven I open "/"\nThen I should see "Ready"\n')
    linger = {"action": "wait", "ms": 1000}  # a shorter visit can end before the first picture
    commit(folder, "Look", [{"action": "goto", "url": "/"}, linger], see("Ready"))
    (result,) = await run_in(host, folder, no_agent=True)
    assert events(contents(folder.root / result.trace), "screencast-frame")


async def test_a_trace_shows_the_failure_at_its_step_and_the_steps_at_their_lines(pages, folder):
    execution = pages.start("Given one\nThen two is private")
    execution.tracer = Tracer(pictures=False)
    for step in range(2):
        await execution.enter(step)
    assert await execution.tracer.save(folder.root / "trace.zip", Masker({"KEY": "private"}), "saw private")
    files = contents(folder.root / "trace.zip")
    (failed,) = [event for event in events(files, "after") if "error" in event]
    titles = {event["callId"]: event.get("title") for event in events(files, "before")}
    assert (titles[failed["callId"]], failed["error"]["message"]) == ("Then two is {env:KEY}", "saw {env:KEY}")
    (source,) = [content for name, content in files.items() if "src@" in name]
    assert source.split(b"\n") == [b"", b"", b"", b"Given one", b"Then two is {env:KEY}"]


async def test_a_check_keeps_its_page_when_a_response_is_read_after_it(pages, site, folder):
    site["/"] = "<p>Ready"
    execution = pages.start("Given one\nThen two")
    execution.tracer = Tracer(pictures=False)
    await execution.enter(0)
    response = await execution.page.goto(site.url)
    await execution.enter(1)
    await perform(execution, read_action(see("Ready")))
    await response.body()
    assert await execution.tracer.save(folder.root / "trace.zip", Masker())
    assert "Read the page" in [event.get("title") for event in events(contents(folder.root / "trace.zip"), "before")]


@settings(max_examples=30)
@given(st.text("abcXYZ019 /+&\"'<>?~é%", min_size=1, max_size=12).map("Qz7k{}Jw3v".format), st.binary(max_size=5))
def test_no_encoding_of_a_secret_is_left(secret, before):
    redactor, data = Redactor(Masker({"KEY": secret})), secret.encode()
    standard = base64.b64encode(before + data + b"tail").decode()
    forms = [
        json.dumps(json.dumps(secret)),
        quote_plus(quote(secret)),
        data.hex(),
        standard,
        quote(standard, safe=""),
        base64.urlsafe_b64encode(before + json.dumps({"password": secret}).encode()).decode(),
        base64.encodebytes(bytes(50) + data).decode(),
        f"<input value={secret[:6]}…>",
    ]
    assert [form for form in forms if "{env:KEY}" not in redactor.text(form)] == []


def test_files_that_cannot_be_searched_are_emptied_and_pictures_stay():
    redactor = Redactor(Masker({"PIN": "abc"}))
    files = [gzip.compress(b"abc"), "abc".encode("utf-16"), PNG + b"abc", PNG, b"x abc"]
    assert [redactor.file(file) for file in files] == [b"", b"", b"", PNG, b"x {env:PIN}"]
    assert redactor.text("Basic " + base64.b64encode(b"u:abc").decode()) == "Basic ********"


@pytest.mark.parametrize(
    ("arguments", "code", "said"),
    [
        (["pay"], 0, "pay/trace.zip"),
        (["features/a.feature:2"], 0, "pay/trace.zip"),
        (["Pay later (example 2)"], 0, "trace-example-2.zip"),
        (["later", "--example", "1"], 0, "trace-example-1.zip"),
        (["later"], 2, 'saffron trace "features/a.feature:9"'),
        (["Leave"], 2, '"Leave" has no trace'),
        (["Laeve"], 2, "Leave"),
        ([], 2, "There are 3 traces"),
    ],
)
def test_a_trace_is_found_by_name_line_or_row(folder, arguments, code, said):
    outline = "Scenario Outline: Pay later\nWhen <b>\nExamples:\n|b|\n|1|\n|2|"
    folder.write("features/a.feature", f"Feature: A\nScenario: Pay\nWhen a\n{outline}\nScenario: Leave\nWhen c\n")
    for name in ("pay/trace", "pay-later/trace-example-1", "pay-later/trace-example-2"):
        folder.write(f".saffron/artifacts/a-feature/{name}.zip", b"")
    done = command(folder, "trace", *arguments, "--no-open")
    assert (done.exit_code, said in done.output) == (code, True), done.output
