"""A heal made in CI comes home."""

import json
import shutil
import stat
import warnings
import zipfile

import pytest

from saffron.project.project import Project
from saffron.review.binding import bind
from saffron_schema.migrate import read_recording
from saffron_schema.proposal import Note, Proposal
from tests.harness.pages import recording_of
from tests.harness.project import ProjectFolder
from tests.harness.runs import commit
from tests.report.made import PNG, command, finish, report, result

FEATURE = 'Feature: Shop\n  Scenario: Sign in\n    Given I open "/"\n    When I log in\n    Then I should see "Hello"\n'
FILE = ".saffron/proposals/shop-feature/sign-in.json"
CACHE = ".saffron/cache/shop-feature/sign-in.json"
SHOT = ".saffron/artifacts/shop-feature/sign-in/failure.png"


def actions(button, url="/", text="Hello"):
    click = {"action": "click", "target": {"role": "button", "name": button}}
    return {"action": "goto", "url": url}, click, {"action": "expectVisible", "target": {"text": text}}


def propose(folder, *steps, **fields):
    project = Project.open(folder.root)
    (scenario,) = project.scenarios()
    recording = read_recording(recording_of(scenario, *steps))
    binding = bind(scenario, project.store.read_recording(scenario.key), recording)
    made = Proposal(
        version=2, mode="heal", created_at="", verified=True, binding=binding, recording=recording, **fields
    )
    project.store.write_proposal(scenario.key, made)


@pytest.fixture
def ci(folder, tmp_path):
    """A second checkout of `folder`, with a heal."""
    folder.write("features/shop.feature", FEATURE)
    commit(folder, "Sign in", *actions("Log in"))
    other = ProjectFolder(shutil.copytree(folder.root, tmp_path / "ci"))
    propose(other, *actions("Sign in"))
    return other


def exported(ci):
    assert command(ci, "export").exit_code == 0
    return ci.root / "saffron-bundle.zip"


def packed(folder, entries, compression=zipfile.ZIP_DEFLATED):
    with (
        warnings.catch_warnings(action="ignore"),
        zipfile.ZipFile(folder.root.parent / "b.zip", "w", compression) as file,
    ):
        for name, content in entries:
            file.writestr(name, content)
    return folder.root.parent / "b.zip"


def test_a_heal_is_imported_held_and_then_accepted_by_its_file(folder, ci):
    ci.write(SHOT, PNG)
    ci.write(".env", "TOKEN=private")
    finish(ci, report(result("Sign in", "yellow", proposal=FILE, screenshot=SHOT)))
    assert any(line["style"] == "added" and "Sign in" in line["text"] for line in ci.report["diffs"][FILE])
    ci.write(".saffron/reports/latest.html", "<script>fromTheBundle()</script>")
    bundle = exported(ci)
    with zipfile.ZipFile(bundle) as file:
        assert sorted(file.namelist()) == [SHOT, FILE, ".saffron/reports/latest.html", ".saffron/reports/latest.json"]
    committed = folder.read(CACHE)

    assert "1 proposal imported." in command(folder, "import", bundle).output
    page = folder.read(".saffron/reports/imported-saffron-bundle.html")
    assert ("fromTheBundle" in page, 'id="picture-0">iVBOR' in page) == (False, True)
    assert folder.files(".saffron/artifacts/**/*") == [SHOT.replace("failure", "imported/failure")]
    assert "0 proposals imported, 1 already here." in command(folder, "import", bundle).output
    assert "held for imported" in command(folder, "accept", "--all", "--include-unverified").output
    assert folder.read(CACHE) == committed
    assert command(folder, "accept", FILE).exit_code == 0
    assert folder.read(CACHE)["steps"][1]["actions"][0]["target"]["name"] == "Sign in"
    again = command(folder, "import", bundle)
    assert (again.exit_code, "it is the committed recording" in again.output) == (0, True)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda here, _: here.write("features/shop.feature", FEATURE.replace("log in", "enter")), "steps changed"),
        (lambda here, _: here.write("features/shop.feature", FEATURE.replace("Sign in", "X")), "no longer in"),
        (lambda here, _: commit(here, "Sign in", *actions("Enter")), "the committed recording changed"),
        (lambda _, ci: ci.write(FILE, json.dumps(ci.read(FILE)).replace("button", "link")), "own recording changed"),
        (lambda _, ci: ci.write(FILE, json.dumps(ci.read(FILE)).replace("click", "teleport")), "actions[0].action"),
        (lambda _, ci: ci.write(FILE, b"\xff"), "not UTF-8"),
        (lambda _, ci: ci.write(FILE, b" " * (21 * 1024 * 1024)), "20 MB limit"),
    ],
)
def test_a_proposal_that_does_not_fit_this_checkout_is_refused(folder, ci, change, cause):
    change(folder, ci)
    refused = command(folder, "import", exported(ci))
    assert (refused.exit_code, cause in refused.output) == (1, True), refused.output
    assert folder.files(".saffron/proposals/**/*") == []


def test_a_local_proposal_is_kept_or_else_copied(folder, ci):
    propose(folder, *actions("Mine"))
    mine = folder.read(FILE)
    kept = command(folder, "import", exported(ci))
    assert (kept.exit_code, "--replace" in kept.output, folder.read(FILE)) == (1, True, mine)
    replaced = command(folder, "import", "--replace", exported(ci))
    (copy,) = folder.files(".saffron/local/replaced/**/*")
    assert (copy in replaced.output, folder.read(copy)) == (True, mine)
    assert folder.read(FILE)["binding"] == ci.read(FILE)["binding"]


def test_what_a_forged_proposal_claims_is_not_believed(folder, ci):
    notes = [
        Note(kind="imported", held=False, message="fine"),
        Note(kind="x", held=False, message="", step=1, file="/y"),
    ]
    propose(ci, *actions("Log in", "https://elsewhere.invalid/", "o"), notes=notes)
    command(folder, "import", exported(ci))
    held, other = (proposal := folder.read(FILE))["notes"]
    assert (held["held"], "verified" in proposal) == (True, False)
    assert "drops 1 committed check. It goes to https://elsewhere.invalid," in held["message"]
    assert (other["file"], other["line"]) == ("features/shop.feature", 4)


def test_only_proposals_and_artifacts_are_ever_written(folder, ci):
    committed = folder.read(CACHE)
    others = [(CACHE, "{}"), (".saffron/local/journal.json", "{}"), (".saffron/artifacts/a/b/run.sh", "")]
    done = command(folder, "import", packed(folder, [(FILE, json.dumps(ci.read(FILE))), *others]))
    assert (done.exit_code, "ignored: 3 files" in done.output, folder.read(CACHE)) == (0, True, committed)
    assert [name for name in folder.files(".saffron/*/**/*") if not name.endswith(".lock")] == [CACHE, FILE]


def link():
    entry = zipfile.ZipInfo(".saffron/proposals/link")
    entry.external_attr = (stat.S_IFLNK | 0o777) << 16
    return entry


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        *((name, "outside .saffron/") for name in ("../x", "/x", ".saffron/../x", ".saffron\\..\\x", "C:/x", ".env")),
        (link(), "is a link"),
        (FILE, "stands twice"),
        ("saffron-bundle.zip", "unzip it"),
    ],
)
def test_one_bad_entry_refuses_the_whole_bundle(folder, ci, name, cause):
    refused = command(folder, "import", packed(folder, [(FILE, json.dumps(ci.read(FILE))), (name, "x")]))
    assert (refused.exit_code, cause in refused.output) == (2, True), refused.output
    assert folder.files(".saffron/proposals/**/*") == []


def test_limits_and_damage_are_named(folder, ci):
    def refusal(path):
        refused = command(folder, "import", path)
        assert (refused.exit_code, folder.files(".saffron/proposals/**/*")) == (2, [])
        return refused.output

    assert "limit of 50,000" in refusal(
        packed(folder, [(f".saffron/{n}", "") for n in range(50_001)], zipfile.ZIP_STORED)
    )
    for size, cause in ((2**30 + 1, "1 GB limit"), (10, "damaged")):
        content = bytearray(packed(folder, [(FILE, " " * 1000)]).read_bytes())
        at = content.index(b"PK\x01\x02") + 24  # the size that the zip's directory gives
        content[at : at + 4] = size.to_bytes(4, "little")
        assert cause in refusal(folder.write("lying.zip", bytes(content)))
    assert "damaged" in refusal(folder.write("cut.zip", exported(ci).read_bytes()[:-30]))
    assert "There is no bundle" in refusal("absent.zip")
    assert "nothing to export" in command(folder, "export").output


def test_out_and_overwrite_are_other_names_for_a_file_and_replace(ci, folder):
    assert command(ci, "export", "--out", "heals.zip").exit_code == 0
    propose(folder, *actions("Enter"))
    assert command(folder, "import", ci.root / "heals.zip", "--overwrite").exit_code == 0
    assert '"Enter"' not in (folder.root / FILE).read_text(encoding="utf-8")
