import base64
import json
import ssl
from datetime import datetime

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from saffron.errors import SaffronError
from saffron.project.project import Project
from saffron.run.planning.preflight import require_values
from tests.harness.guides import follow
from tests.harness.pages import Answer, Site
from tests.harness.runs import commit, run_in

pytestmark = pytest.mark.slow

BASIC = "Basic " + base64.b64encode(b"team:st4ge-pass").decode()


def self_signed():
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=stage")
    unsigned = x509.CertificateBuilder(name, name, key.public_key(), 1, datetime(2020, 1, 1), datetime(2099, 1, 1))
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return private + unsigned.sign(key, hashes.SHA256()).public_bytes(pem)


@pytest.fixture
def stage(folder):
    """A server with a certificate that nobody trusts, behind Basic auth, and a scenario that visits it."""
    site, tls = Site(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(folder.write("server.pem", self_signed()))
    site._server.socket = tls.wrap_socket(site._server.socket, server_side=True, do_handshake_on_connect=False)
    asks = Answer("Who goes there?", 401, headers={"WWW-Authenticate": 'Basic realm="stage"'})
    site["/"] = lambda asked: "<h1>Stage</h1>" if asked.headers.get("authorization") == BASIC else asks
    site["/api/boats"] = {}
    follow("environments.md", folder)
    folder.configure(env="stage", retries=0, actionTimeoutMs=1500)
    folder.write(".env", f"STAGE_URL={site.url.replace('http', 'https')}\nSTAGE_PASSWORD=st4ge-pass\nSTAGE_KEY=k3y-k3y")
    folder.write("features/a.feature", "Feature: A\n Scenario: Visit\n  Given I go\n  And I ask\n  Then I see")
    commit(
        folder,
        "Visit",
        {"action": "goto", "url": "/"},
        {"action": "request", "method": "GET", "url": "/api/boats", "status": 200},
        {"action": "expectVisible", "target": {"text": "Stage"}},
    )
    with site:
        yield site


def test_the_guides_environment_runs_on_two_devices_in_one_report(folder, stage):
    folder.configure(env=None)
    done = folder.saffron("run", "--env", "stage", "--device", "Pixel 7", "--device", "Desktop Chrome")
    assert done.code == 0, done.output
    assert [each["scenario"] for each in folder.report["scenarios"]] == ["Visit [Desktop Chrome]", "Visit [Pixel 7]"]
    pages = [asked.headers for asked in stage.hits("/") if "authorization" in asked.headers]
    assert ["Android" in headers["user-agent"] for headers in pages] == [True, False]
    assert {(each["x-test-run"], each["accept-language"][:5], each.get("x-api-key")) for each in pages} == {
        ("saffron", "de-DE", None)
    }
    assert {asked.headers["x-api-key"] for asked in stage.hits("/api/boats")} == {"k3y-k3y"}
    assert "st4ge-pass" not in json.dumps(folder.saffron("status", "--json").json)


@pytest.mark.parametrize("key", ["ignoreHTTPSErrors", "httpCredentials"])
async def test_a_certificate_or_a_401_names_the_setting_that_mends_it(host, folder, stage, key):
    del folder.settings["environments"]["stage"]["context"][key]
    folder.configure()
    (result,) = await run_in(host, folder)
    assert (result.status, f"context.{key}" in result.hint) == ("red", True), result.error


def test_wrong_names_and_values_are_reported_by_key(folder):
    follow("environments.md", folder)
    with pytest.raises(SaffronError, match=r'no environment "stgae".*Did you mean "stage"'):
        Project.open(folder.root, {"env": "stgae"})
    with pytest.raises(SaffronError, match="baseURL: the variable STAGE_URL is not set"):
        require_values(Project.open(folder.root, {"env": "stage"}), [])
    folder.configure(environments={"stage": {"workers": "many"}, "qa": {"baseUrl": "http://qa"}})
    with pytest.raises(SaffronError, match=r"environments\.stage\.workers: expected"):
        Project.open(folder.root, {"env": "stage"})
    assert 'unknown key "baseUrl"' in Project.open(folder.root).warnings[0]

    folder.configure(environments=None)
    folder.write("data/users.stage.json", {})
    assert Project.open(folder.root, {"env": "stage"}).warnings == []
    with pytest.raises(SaffronError, match='Did you mean "stage"'):
        Project.open(folder.root, {"env": "stag"})
