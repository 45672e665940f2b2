"""A small app with accounts and sessions on a `Site`."""

import secrets
from http.cookies import SimpleCookie
from urllib.parse import parse_qs

from tests.harness.pages import Answer

PASSWORDS = {"admin": "admin-s3cret", "mia": "mia-s3cret"}
FORM = """<h1>Sign in</h1><form method=post action=/login>
<label>Name <input name=name></label><label>Password <input type=password name=password></label>
<button>Sign in</button></form>"""


class Club:
    def __init__(self, site):
        self.sessions, self.sign_ins, self.cookie_attributes = {}, [], ""
        site["/login"], site["/leave"] = self._login, self._leave
        site["/"] = self.private(
            lambda name: f"<h1>Welcome, {name}</h1><form method=post action=/leave><button>Sign out</button></form>"
        )
        site["/members"] = self.private(lambda name: f"<h1>Members</h1><p>Signed in as {name}</p>")
        site["/api/me"] = lambda asked: {"name": self.who(asked)} if self.who(asked) else Answer({}, 401)

    def who(self, asked):
        cookie = SimpleCookie(asked.headers.get("cookie", "")).get("sid")
        return self.sessions.get(cookie.value) if cookie else None

    def private(self, page):
        return lambda asked: page(self.who(asked)) if self.who(asked) else _to("/login?next=here")

    def _login(self, asked):
        if asked.method == "GET":
            return FORM
        name, password = (parse_qs(asked.body).get(field, [""])[0] for field in ("name", "password"))
        self.sign_ins.append(name)
        if PASSWORDS.get(name) != password:
            return f"<p>Wrong password</p>{FORM}"
        self.sessions[sid := secrets.token_hex(16)] = name
        return _to("/", **{"Set-Cookie": f"sid={sid}; HttpOnly{self.cookie_attributes}"})

    def _leave(self, asked):
        self.sessions.pop(SimpleCookie(asked.headers["cookie"])["sid"].value)
        return _to("/login")


def _to(path, **headers):
    return Answer(status=302, headers={"Location": path, **headers})
