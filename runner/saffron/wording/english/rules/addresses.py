"""Rules for checks on which page is open: its address and its title."""

from functools import partial
from typing import Any

from saffron.wording.english.rules.shared import Rules
from saffron.wording.intents import At, Place, Ready
from saffron.wording.pattern import Terms
from saffron_schema import actions
from saffron_schema.target import Match

TERMS: Terms = {
    "$owner": "page|page's|browser|browser's|window|window's|tab|document",
    "$a_url": "[the] ([current] [$owner] url|(current [$owner]|$owner) (address|path|location)|address bar)",
    "$url": "$a_url|[the] url of the [current] page",
    "$a_title": "[the|a] [current] [browser] $owner title",
    "$title": "$a_title|[the] title [of the [current] page]",
}


def _url(url: str, **how: Any) -> At:
    return At(Place(url), **how)


def _title(match: Match, text: str, negated: bool = False) -> Ready:
    return Ready(actions.ExpectPage(action="expectTitle", value=text, match=match, negated=negated or None))


RULES: Rules = {
    "$that [$who] ($be (on|at|in|(redirected|taken|sent|returned|brought|navigated|directed) [back] to)"
    "|$does (land~|arrive~|end~ up|stay~|remain~) (on|at)|am [still|now] (on|at|(redirected|taken) [back] to))"
    " {place}": At,
    "$that ($see {place:page}|{place:page} $be ($shown|open|opened|loaded))": At,
    "$that [$who] (($be_not|am $not) (on|at)|$be_not (redirected|taken|sent) to) {place}": partial(At, negated=True),
    "$that $url ($equal [exactly]|$does change~ to) {url}": partial(_url, to_the_letter=True),
    "$that $url $be_not {url}": partial(_url, negated=True),
    "$that ($url $have {url}|$see {url} in $a_url)": partial(_url, match="words"),
    "$that ($url $does_not $contain {url}|$see_not {url} in $a_url)": partial(_url, match="contains", negated=True),
    "$that $url $does end~ (with|in) {url}": partial(_url, edge="end"),
    "$that $url $does_not end (with|in) {url}": partial(_url, edge="end", negated=True),
    "$that $url $does (start~|begin~) with {url}": partial(_url, edge="start"),
    "$that $url $does match~ [the pattern] {url}": partial(_url, match="regex"),
    "$that $title $equal [exactly] [as] {text}": partial(_title, "exact"),
    "$that $page ($does have~ [the|a] title [of]|$be titled) {text}": partial(_title, "exact"),
    "$that $see ([the] page title [as]|$a_title (of|is)) {text}": partial(_title, "exact"),
    "$that ($title $does $contain {text}|$see {text} in $a_title)": partial(_title, "words"),
    "$that $title $does match~ [the pattern] {text}": partial(_title, "regex"),
    "$that $title ($be_not [equal to]|$does_not equal) {text}": partial(_title, "exact", negated=True),
    "$that $page $does_not have [the|a] title [of] {text}": partial(_title, "exact", negated=True),
    "$that ($title $does_not $contain {text}|$see_not {text} in $a_title)": partial(_title, "contains", negated=True),
}
