"""Rules for steps that name a deed and not its control: signing in and out, and going on."""

from saffron.wording.english.kinds import BY_NAME
from saffron.wording.english.rules import rule
from saffron.wording.intents import Click, Element, Intent, Press, Put

_I = "[$who] [have|has] [then|also|now|first|finally]"
"""`I am signed in` is a state, however it came about."""
_SIGN_IN = f"{_I} ((log~|sign~) (in|on)|login~|signin~)"
_SIGN_OUT = ("Sign out", "Logout", "Signout", "Log off", "Log out")
_USER_FIELDS = ("user name", "login", "email address", "e-mail", "email", "username")


def _any_of(kind: str, names: tuple[str, ...], said: str) -> Element:
    """The last name is the one that a message speaks of."""
    *others, last = (Element(name, BY_NAME[kind], said=said) for name in names)
    return Element(last.name, last.kind, tried_first=tuple(others), said=said)


def _sign_in(user: str, secret: str, field: str | None = None) -> list[Intent]:
    """Enter submits the very form that was filled in, where a "Sign in" link may stand elsewhere on the page."""
    who = _any_of("field", (field,) if field else _USER_FIELDS, f"the {field or 'username or email'} field")
    password = _any_of("field", ("password",), "the password field")
    return [Put(who, user), Put(password, secret), Press("Enter", password)]


def _go_on(verb: str, way: str = "", bare: str = "") -> Click:
    name = f"{verb} {way} {bare}".strip()
    return Click(_any_of("button", (f"{verb} {way} the {bare}", name) if bare else (name,), f'the "{name}" button'))


RULES = (
    rule(
        f"{_SIGN_IN} (with|using|as) [the|my] [user|{{field:bare}}] {{user:text}} [,] (and|with|using) [the|my]"
        " password {secret:value}",
        _sign_in,
    ),
    rule(f"{_SIGN_IN} (with|using) {{user:text}} and {{secret:value}}", _sign_in),
    rule(
        f"{_I} ((log~|sign~) (out|off)|logout~|signout~)",
        lambda: Click(_any_of("button", _SIGN_OUT, 'the "Log out" or "Sign out" button')),
    ),
    *(
        rule(
            f"$i {verb}~ [{{way}} [the] {{bare}}]",
            lambda verb=verb, **rest: _go_on(verb.capitalize(), **rest),
            way=lambda words: words[0].key if len(words) == 1 and words[0].key in ("to", "with", "as") else None,
        )
        for verb in ("continue", "proceed")
    ),
)
