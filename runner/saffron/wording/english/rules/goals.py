"""Rules for steps that name a deed and not its control: signing in and out, and going on."""

from functools import partial

from saffron.wording.english import literals
from saffron.wording.english.kinds import BY_NAME
from saffron.wording.english.rules.shared import Rules
from saffron.wording.intents import Click, Element, Intent, Press, Put
from saffron.wording.pattern import Terms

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


def _sign_out() -> Click:
    return Click(_any_of("button", _SIGN_OUT, 'the "Log out" or "Sign out" button'))


def _go_on(verb: str, way: str = "", bare: str = "") -> Click:
    name = f"{verb} {way} {bare}".strip()
    return Click(_any_of("button", (f"{verb} {way} the {bare}", name) if bare else (name,), f'the "{name}" button'))


TERMS: Terms = {
    # Without "am": `I am signed in` is a state, however it came about.
    "$doer": "[$who] [have|has] [then|also|now|first|finally]",
    "$sign_in": "$doer ((log~|sign~) (in|on)|login~|signin~)",
    "{way}": literals.one_of({way: way for way in ("to", "with", "as")}),
}

RULES: Rules = {
    "$sign_in (with|using|as) [the|my] [user|{field:bare}] {user:text} [,] (and|with|using) [the|my]"
    " password {secret:value}": _sign_in,
    "$sign_in (with|using) {user:text} and {secret:value}": _sign_in,
    "$doer ((log~|sign~) (out|off)|logout~|signout~)": _sign_out,
    "$i continue~ [{way} [the] {bare}]": partial(_go_on, "Continue"),
    "$i proceed~ [{way} [the] {bare}]": partial(_go_on, "Proceed"),
}
