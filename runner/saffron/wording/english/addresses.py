"""Rules for checks on which page is open: its address and its title."""

from functools import partial

from saffron.wording.english import literals
from saffron.wording.english.rules import place, rule
from saffron.wording.intents import At, Place, Ready
from saffron.wording.words import Words
from saffron_schema import actions
from saffron_schema.target import Match

_OWNER = "page|page's|browser|browser's|window|window's|tab|document"
_A_URL = f"[the] ([current] [{_OWNER}] url|(current [{_OWNER}]|{_OWNER}) (address|path|location)|address bar)"
_URL = f"$that ({_A_URL}|[the] url of the [current] page)"
_A_TITLE = f"[the|a] [current] [browser] ({_OWNER}) title"
_TITLE = f"$that ({_A_TITLE}|[the] title [of the [current] page])"
_THE_PAGE = "$that [the|this] [current] (page|screen)"


def page(words: Words) -> Place | None:
    """`the login page`, but not `"Saved" on the page`."""
    is_page = words[-1].key in ("page", "homepage") and not any(word.key in ("on", "in") for word in words[:-1])
    return place(words) if is_page and literals.phrase(words) not in ("the page", "this page") else None


def _title(match: Match, text: str, negated: bool = False) -> Ready:
    return Ready(actions.ExpectPage(action="expectTitle", value=text, match=match, negated=negated or None))


RULES = (
    rule(
        "$that [$who] ($be (on|at|in|(redirected|taken|sent|returned|brought|navigated|directed) [back] to)"
        "|$does (land~|arrive~|end~ up|stay~|remain~) (on|at)|am [still|now] (on|at|(redirected|taken)"
        " [back] to)) {place}",
        At,
    ),
    rule("$that ($see {place:page}|{place:page} $be ($shown|open|opened|loaded))", At, page=page),
    rule("$that [$who] ($be_not|am $not) (on|at) {place}", partial(At, negated=True)),
    rule(f"{_URL} ($equal [exactly]|$does change~ to) {{url}}", lambda url: At(Place(url), to_the_letter=True)),
    rule(f"{_URL} $be_not {{url}}", lambda url: At(Place(url), negated=True)),
    rule(f"{_URL} $does ($contain|have~) {{url}}", lambda url: At(Place(url), "words")),
    rule(f"{_URL} $does_not $contain {{url}}", lambda url: At(Place(url), "contains", negated=True)),
    rule(f"{_URL} $does end~ (with|in) {{url}}", lambda url: At(Place(url), edge="end")),
    rule(f"{_URL} $does (start~|begin~) with {{url}}", lambda url: At(Place(url), edge="start")),
    rule(f"{_URL} $does match~ [the pattern] {{url}}", lambda url: At(Place(url), "regex")),
    rule(f"{_TITLE} $equal [exactly] [as] {{text}}", partial(_title, "exact")),
    rule(f"{_TITLE} $does $contain {{text}}", partial(_title, "words")),
    rule(f"{_TITLE} $does match~ [the pattern] {{text}}", partial(_title, "regex")),
    rule(f"{_THE_PAGE} ($does have~ [the|a] title [of]|$be titled) {{text}}", partial(_title, "exact")),
    rule("$that $see [the] page title [as] {text}", partial(_title, "exact")),
    rule(f"{_TITLE} ($be_not [equal to]|$does_not equal) {{text}}", partial(_title, "exact", negated=True)),
    rule(f"{_TITLE} $does_not $contain {{text}}", partial(_title, "contains", negated=True)),
    rule(f"{_THE_PAGE} $does_not have [the|a] title [of] {{text}}", partial(_title, "exact", negated=True)),
    rule(f"$that $see {_A_TITLE} (of|is) {{text}}", partial(_title, "exact")),
    rule(f"$that $see {{text}} in {_A_TITLE}", partial(_title, "words")),
    rule(f"$that $see_not {{text}} in {_A_TITLE}", partial(_title, "contains", negated=True)),
    rule(f"$that $see {{url}} in {_A_URL}", lambda url: At(Place(url), "words")),
    rule(f"$that $see_not {{url}} in {_A_URL}", lambda url: At(Place(url), "contains", negated=True)),
    rule(f"{_URL} $does_not end (with|in) {{url}}", lambda url: At(Place(url), edge="end", negated=True)),
    rule("$that [$who] $be_not (redirected|taken|sent) to {place}", partial(At, negated=True)),
)
