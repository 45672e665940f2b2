"""An address book, served in three ways: forms with redirects, multipart forms, and a single page with JSON."""

import json
import re
import sys
from html import escape
from urllib.parse import parse_qsl

from saffron.demo.project import shell_line
from saffron.mutate.run import MutationRun
from saffron.project.project import Project
from saffron.project.selection import select
from saffron.review.accept.accept import Choice, accept_chosen
from saffron.run.options import RunOptions
from tests.harness.pages import Answer
from tests.harness.runs import run_in

FIELDS = """<label>Name <input name="name"></label> <label>Phone <input name="phone"></label>
<label>Photo <input type="file" name="photo"></label> <label><input type="checkbox" name="starred"> Starred</label>"""
SINGLE_PAGE = f"""<h1>Contacts</h1><p id="count"></p><table><tbody></tbody></table><p role="status"></p>
<form>{FIELDS}<button>Save</button></form>
<script>
const $ = (selector) => document.querySelector(selector);
async function load() {{
  const {{ items }} = await (await fetch("/api/contacts")).json();
  $("#count").textContent = `${{items.length}} contacts`;
  $("tbody").innerHTML = items.map(({{ name, phone }}) =>
    `<tr><td>${{name}}<td>${{phone}}<td><button onclick="drop('${{name}}')">Delete</button>`).join("");
}}
async function send(method, body, message) {{
  const headers = {{ "content-type": "application/json" }};
  await fetch("/api/contacts", {{ method, headers, body: JSON.stringify(body) }});
  $("[role=status]").textContent = message;
}}
const drop = (name) => send("DELETE", {{ name }}, "Deleted").then(load);
$("form").onsubmit = (event) => {{
  event.preventDefault();
  const {{ name, phone }} = event.target.elements;
  send("POST", {{ contact: {{ name: name.value, phone: phone.value }} }}, "Saved");
  event.target.reset();
}};
load();
</script>"""


class Contacts:
    def __init__(self, site):
        self.reset()
        site["/reset"] = lambda _: self.reset() or "done"
        site["/contacts"], site["/contact"], site["/api/contacts"] = self._list, self._one, self._api
        form = f'<form method="post" action="/contacts">{FIELDS}<button>Save</button></form>'
        site["/new"] = form.replace('name="name"', 'name="name" required')
        site["/upload"] = form.replace("<form", '<form enctype="multipart/form-data"')
        site["/app"] = SINGLE_PAGE

    def reset(self):
        self.flash = ""
        self.contacts = [
            {"name": "Bea", "phone": "111"},
            {"name": "Cem", "phone": "222"},
            {"name": "Dov", "phone": "3"},
        ]

    def _list(self, asked):
        if asked.method == "POST":
            parts = re.findall(r'; name="(\w+)".*?\r\n\r\n(.*?)\r\n--', asked.body, re.DOTALL)
            contact = dict(parts or parse_qsl(asked.body))
            if not contact.get("name"):
                return Answer("A name is required", 422)
            self.contacts.append(contact)
            self.flash = "<p>Saved</p>"  # as in a session on the server
            return Answer("", 303, headers={"Location": "/contacts"})
        flash, self.flash = self.flash, ""
        rows = "".join(
            f'<tr><td><a href="/contact?at={at}">{escape(each["name"])}</a>' for at, each in enumerate(self.contacts)
        )
        return f'<h1>Contacts</h1>{flash}<table>{rows}</table><a href="/new">New contact</a>'

    def _one(self, asked):
        contact = self.contacts[int(asked.path.partition("=")[2])]
        return "".join(f"<p>{escape(contact.get(key, ''))}</p>" for key in ("name", "phone", "photo"))

    def _api(self, asked):
        if asked.method == "POST":
            self.contacts.append(json.loads(asked.body)["contact"])
        elif asked.method == "DELETE":
            self.contacts = [each for each in self.contacts if each["name"] != json.loads(asked.body)["name"]]
        return {"items": self.contacts} if asked.method == "GET" else {"ok": True}


def with_reset(folder, site):
    port = site.url.rpartition(":")[2]
    code = f"import socket; s = socket.create_connection(('127.0.0.1', {port})); "
    code += "s.send(b'GET /reset HTTP/1.0\\n\\n'); s.recv(1)"
    folder.configure(baseURL=site.url, reset=shell_line(sys.executable, "-I", "-S", "-c", code))


def accept_pending(folder):
    project = Project.open(folder.root)
    outcome = accept_chosen(project, [Choice(key) for key in project.store.proposal_keys()])
    assert (bool(outcome.accepted), outcome.left) == (True, [])


async def record(host, folder, feature, name="contacts.feature"):
    folder.write(f"features/{name}", feature)
    folder.configure(verifyProposals=False)  # a mutation run replays it anyway, and proves its own steps in any case
    assert [(each.status, each.error) for each in await run_in(host, folder) if each.status == "red"] == []
    accept_pending(folder)


async def mutate(host, folder, **options):
    project = Project.open(folder.root)
    run = MutationRun(project, select(project, [], None), RunOptions(no_agent=True), [], host=host, **options)
    mutation = run.mutation(await run.finish())
    assert mutation.errors == []
    return mutation
