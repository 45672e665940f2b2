import json
import sqlite3
from email.message import EmailMessage
from urllib.parse import parse_qs

import pyotp
import pytest

from saffron.errors import SaffronError
from saffron.project.project import Project
from saffron.review.staleness.staleness import recording_state
from saffron.status.diagnostics import diagnose_project
from tests.harness.guides import follow
from tests.harness.runs import accept_all, run_in

pytestmark = pytest.mark.slow

OTP_SECRET = "JBSWY3DPEHPK3PXP" * 2
CONTRACT = """<canvas data-strokes=0 onpointerup="this.dataset.strokes++"></canvas>
<label>Printed name <input id=who></label><p id=out></p>
<button onclick="out.textContent = 'Signed by ' + who.value">Send</button>"""


def form(label, button, answer):
    page = f"<form method=post><label>{label} <input name=it></label><button>{button}</button></form>"
    return lambda asked: answer(parse_qs(asked.body)["it"][0]) if asked.method == "POST" else page


async def test_the_guides_steps_record_prove_and_clean_up(host, folder, site, tmp_path):
    database, mail = tmp_path / "shop.db", tmp_path / "mail"
    mail.mkdir()
    sqlite3.connect(database).execute("CREATE TABLE boats (name, price)")

    def boats(_=None):
        return [name for (name,) in sqlite3.connect(database).execute("SELECT name FROM boats")]

    def join(address):
        message = EmailMessage()
        message["To"] = address
        message.set_content(f"Confirm here: {site.url}/confirm?for={address}")
        (mail / f"{len(site.asked)}.eml").write_bytes(bytes(message))
        return "Look in your inbox"

    verifies = pyotp.TOTP(OTP_SECRET).verify
    site["/contract"], site["/confirm"] = CONTRACT, "Address confirmed"
    site["/boats"] = lambda _: "".join(f"<p>{name}</p>" for name in boats())
    site["/verify"] = form("Code", "Verify", lambda code: "You are verified" * verifies(code, valid_window=1))
    site["/join"] = form("Email", "Join", join)
    follow("python-steps.md", folder)
    folder.configure(baseURL=site.url, provider="builtin", workers=2)
    folder.write(".env", f"SHOP_DATABASE={database}\nMAIL_FOLDER={mail}\nOTP_SECRET={OTP_SECRET}\n")

    results = await run_in(host, folder)
    assert [(each.error, each.verified, [n for n in each.notes if n.held]) for each in results] == [
        (None, True, [])
    ] * 4
    assert boats() == []
    recording = folder.read(results[0].proposal)["recording"]
    (call,) = recording["steps"][1]["actions"]
    assert (call["definition"], call["arguments"]) == ('I sign with "{name}"', {"name": "Ada Lovelace"})


def with_step(folder, body, *steps, signature="def f(world)", pattern="it works", tags="@api"):
    folder.write(
        "steps/mine.py", f"from saffron import step\n@step({pattern!r}, timeout_ms=3000)\n{signature}:\n {body}"
    )
    folder.write(
        "features/a.feature", f"{tags}\nFeature: F\n Scenario: S\n  " + "\n  ".join(steps or ["Then it works"])
    )


@pytest.mark.parametrize(
    ("signature", "body", "says"),
    [
        ("def f(world)", "raise ValueError(world.env('KEY'))", "steps/mine.py:4: ValueError: {env:KEY}"),
        ("def f()", "assert 1 + 1 == 3", "steps/mine.py:4: AssertionError\n  assert 1 + 1 == 3"),
        ("def f()", "return False", "f() returned False"),
        ("def f()", "import sys; sys.exit(0)", "SystemExit"),
        ("def f()", "yield", "never run"),
        ("async def f(request)", "assert request.get('/')", "was never awaited"),
        ("def f(world)", "world.clean_up(lambda: 1 / 0)", "cleaning up failed: steps/mine.py:4: ZeroDivisionError"),
        ("def f()", "pass\nimport no_such_module", "steps/mine.py:5: ModuleNotFoundError"),
    ],
)
async def test_a_function_that_fails_or_cannot_have_checked_is_red_at_its_line(host, folder, signature, body, says):
    with_step(folder, body, signature=signature)
    folder.write(".env", "KEY=sesame-42")
    (result,) = await run_in(host, folder)
    assert (result.status, says in result.error) == ("red", True), result.error
    assert "sesame-42" not in json.dumps(result.to_json())


async def test_a_recording_follows_its_rows_and_table_and_goes_stale_with_its_function(host, folder):
    steps = ("Given I note <n> boats", "| kind | <kind> |", "Examples:", "| n | kind |", "| 1 | a |", "| 2 | b |")
    body = "open(world.env('LOG'), 'a').write(f'{n + 1} {table}\\n')"
    with_step(folder, body, *steps, signature="def f(world, n: int, table)", pattern="I note {n} boats")
    folder.write(".env", f"LOG={folder.root / 'log'}")
    assert [each.error for each in await run_in(host, folder)] == [None] * 2
    accept_all(folder)
    folder.write("features/a.feature", folder.read("features/a.feature").replace("| <kind> |", "| big <kind> |"))
    assert [each.error for each in await run_in(host, folder, no_agent=True)] == [None] * 2
    assert folder.read("log").splitlines()[-2:] == ["2 [['kind', 'big a']]", "3 [['kind', 'big b']]"]

    (folder.root / "steps/mine.py").unlink()
    project = Project.open(folder.root)
    assert "no longer has a Python step" in recording_state(project, project.scenarios()[0]).problem


async def test_a_new_function_takes_over_a_wording_that_was_recorded_without_it(host, folder, site):
    folder.configure(baseURL=site.url)
    steps = ('When I send a GET request to "/"', "Then the response status should be 404")
    with_step(folder, "pass", *steps)
    await run_in(host, folder)
    accept_all(folder)
    with_step(
        folder, "assert code == '200'", *steps, signature="def f(code)", pattern="the response status should be {code}"
    )
    (result,) = await run_in(host, folder)
    assert (result.mode, "AssertionError" in result.error) == ("record", True)


@pytest.mark.parametrize(
    ("source", "says"),
    [
        ("@step('x')\ndef f(:", "not valid Python"),
        ("@step('x {a}')\ndef f(b): ...", "Nothing gives f() its parameter `b`"),
        ("@step('x {a:d}')\ndef f(a): ...", "`a: int`"),
        ("@step('x')\ndef f(page): ...", "async def f"),
        ("@step(WORDS)\ndef f(): ...", "plain values"),
    ],
)
async def test_a_mistake_in_a_file_is_found_without_running_it_and_stops_a_run(host, folder, source, says):
    with_step(folder, "pass")
    folder.write("steps/other.py", f"from saffron import step\nraise SystemExit\n{source}")
    folder.write("steps/behave_steps.py", "from behave import step\nprint 'another tool'")
    (problem,) = diagnose_project(Project.open(folder.root))
    assert (problem.location.file, says in problem.message) == ("steps/other.py", True), problem
    with pytest.raises(SaffronError, match=r"steps/other\.py:"):
        await run_in(host, folder)
