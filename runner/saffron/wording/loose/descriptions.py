"""An element in the user's own words: `the first "New order" node in the palette`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from saffron.language.wording import in_quotes
from saffron.wording.english import literals
from saffron.wording.english.ambiguous import DESCRIBING
from saffron.wording.english.kinds import BY_NOUN, BY_PLURAL, SUCCESS_MESSAGE, Kind
from saffron.wording.english.terms import NOUNS
from saffron.wording.english.vocabulary import NEGATIONS, QUALIFIERS, VALUES
from saffron.wording.intents import Element
from saffron.wording.loose.glossary import ACTIONS, CHECKS, ENGLISH, SHAPING, STATES
from saffron.wording.loose.likeness import terms_of_name
from saffron.wording.loose.tokens import Token, tokenized
from saffron.wording.words import Word

LINKS = ("in", "to", "near", "path")
PLACES = frozenset({"top", "bottom", "left", "right", "end", "start", "beginning", "middle", "side", "corner"})
IDLE_WORDS = PLACES | {"selected", "current", "again", "only", "instead", "new", "also"}
"""Where the page does not bear one out, an action still means the same element."""
_SIDES = {
    "above": "above",
    "to the left of": "left",
    "to the right of": "right",
    **dict.fromkeys(("below", "under", "beneath", "underneath"), "below"),
}
_NAMED_BY_CONTENT = ("row", "item", "card", "link", "button", "message", "heading", "dialog", "tab", "alert")
_LOOKS = frozenset({"red", "green", "bold", "italic"})
CLAIMING = QUALIFIERS | VALUES | NEGATIONS | _LOOKS | {"highlight", "highlighted", "crossed"}
"""These say more of a thing, so the page has to bear them out."""
_ADJECTIVES = QUALIFIERS | VALUES | DESCRIBING | _LOOKS | {"duplicate", "single"}
_NO_NOUNS = (_ADJECTIVES | {"click", "press", "edit", "change", "select"}) - NOUNS - {"confirmation", "hint"}
_NOUNS = BY_PLURAL | BY_NOUN
_SILENT = ("the", "filler", "me", "named", "not", "and")


@dataclass(frozen=True)
class Description:
    name: str | None = None
    """Its quoted value, as a template."""
    words: tuple[str, ...] = ()
    """Those that tell it from other things, without the noun of its kind."""
    noun: str = ""
    """In English, where the grammar knows it."""
    position: int | None = None
    link: str = ""
    """The meaning of the preposition before it."""
    is_attribute: bool = False
    """It follows "with", and so belongs to the thing before it."""
    has_article: bool = False
    is_name_last: bool = False
    scopes: "tuple[Description, ...]" = ()
    side: str = ""
    """For a scope that is a landmark, where the element is: `above`, `below`, `left`, `right` or `beside`."""

    @property
    def kind(self) -> Kind | None:
        return _NOUNS.get(self.noun)

    @property
    def said(self) -> str:
        """Without its scopes."""
        return " ".join(filter(None, ["the", self.name and in_quotes(self.name), *self.words, self.noun]))

    @property
    def all_words(self) -> tuple[str, ...]:
        return (*self.words, *self.noun.split())

    @property
    def terms(self) -> tuple[str, ...]:
        return terms_of_name(" ".join(self.words))

    @property
    def is_specific(self) -> bool:
        """A name or a position says which one is meant."""
        return self.name is not None or self.position is not None

    @property
    def all_scopes(self) -> "list[Description]":
        """With the scopes of each."""
        return [one for scope in self.scopes for one in (scope, *scope.all_scopes)]

    @property
    def says_nothing(self) -> bool:
        return not self.is_specific and not self.all_words

    @property
    def is_the_page(self) -> bool:
        return self.name is None and not self.noun and self.words in (("page",), ("current", "page"))

    @property
    def is_name_with_noun(self) -> bool:
        """`the "Saw" tool` or `the tool "Saw"`, and not `"Saw" sold` or `the blunt "Saw" tool`, which claim more."""
        said = [word.lower() for word in self.words]
        is_noun = len(said) + bool(self.noun and said and self.noun not in ("message", "text")) <= 1
        is_noun &= not any(word.endswith("ed") or (word.endswith("ing") and not self.is_name_last) for word in said)
        is_noun &= _NO_NOUNS.isdisjoint(said)
        return self.name is not None and is_noun and self.position is None and (self.has_article or self.is_name_last)

    @property
    def is_outside_its_scope(self) -> bool:
        """What is under a heading is in its section, and what is next to a name is in its row. Other sides are not."""
        return any(scope.side in ("above", "left", "right") for scope in self.scopes)

    @property
    def claims_a_place(self) -> bool:
        """`at the top of the list` is an order, which no region shows."""
        if self.is_outside_its_scope:
            return True
        return any(one.words and PLACES.issuperset(one.words) and not one.noun for one in (self, *self.scopes)[:-1])

    def inside(self, scopes: "Sequence[Description]") -> "Description":
        return replace(self, scopes=(*self.scopes, *(one for one in scopes if not one.is_the_page)))

    def flattened(self) -> "Description":
        """The "to cart" of `the add to cart button` is a part of its name, and so is the "of boats" of a list."""
        inner = [scope for scope in self.scopes if not scope.is_specific and not scope.side]
        words = [word for one in (*inner, self) for word in (*one.words, *([one.noun] if one is not self else []))]
        scopes = tuple(scope for scope in self.scopes if scope not in inner)
        return replace(self, words=tuple(filter(None, words)), scopes=scopes)


ANYTHING = Description()


def nested(parts: Sequence[Description]) -> Description:
    """The first, inside the others."""
    return parts[0].inside(parts[1:]) if parts else ANYTHING


def described(element: Element) -> Description:
    """From the words that the step used for it, whatever the grammar made of those."""
    tokens = tokenized(element.said, ENGLISH).tokens
    # The "not" of `the not approved button` is a word of its name.
    named = [replace(one, meaning="") if one.meaning == "not" else one for one in tokens]
    head, *scopes = descriptions_in(named) or [ANYTHING]
    if element.quoted and element.by != "description" and head.name is None and element.name:
        head = replace(head, name=element.name)
    outer = element.scope
    while outer and outer.said in element.said:
        outer = outer.scope
    return head.inside([*scopes, *([replace(described(outer), link="in")] if outer else [])])


def descriptions_in(tokens: Sequence[Token]) -> list[Description]:
    """One for each run of words between prepositions and verbs. The caller marks a verb with the meaning `verb`."""
    found: list[Description] = []
    for opening, run in _runs(tokens):
        link = opening.meaning
        side = _SIDES.get(opening.text.lower(), "beside" if link == "near" else "")
        owner, run = _without_owner(run)
        one = replace(_description(run, link), side=side, is_attribute=opening.text.lower() == "with")
        one = replace(one, scopes=(owner,)) if owner else _as_name(one)
        # `the row for "Bob"` and `a message with "Saved"` are one thing.
        before = found[-1] if found else None
        is_its_name = link == "to" and one.name is not None and not one.all_words
        if before and is_its_name and before.name is None and _takes_a_name(before):
            found[-1] = replace(before, name=one.name, is_name_last=True)
        elif not one.says_nothing:
            found.append(one)
    return found


def _without_owner(run: list[Token]) -> tuple[Description | None, list[Token]]:
    """`Ada's balance` is the balance in the record of Ada."""
    for at, token in enumerate(run[:-1]):
        if not token.meaning and token.text.endswith("'s") and token.text[0].isupper():
            return Description(token.text[:-2], link="in"), run[:at] + run[at + 1 :]
        if token.meaning == "value" and run[at + 1].text == "s":
            return Description(token.text, link="in"), run[:at] + run[at + 2 :]
    return None, run


def _as_name(one: Description) -> Description:
    """The `Ada` of `in the Ada row` and `next to Ada` needs no quotes."""
    is_record = one.link == "near" or (one.link == "in" and one.noun in ("row", "card"))
    is_proper = one.name is None and bool(one.words) and one.words[0][0].isupper()
    return replace(one, name=" ".join(one.words), words=()) if is_record and is_proper else one


def _takes_a_name(one: Description) -> bool:
    """Also the "assigned" of `should be assigned to "Ines"`, which the page then has to bear out."""
    is_participle = one.link == "verb" and not one.has_article and len(one.words) == 1 and one.words[0].endswith("ed")
    return is_participle or (one.kind is not None and one.kind.name in _NAMED_BY_CONTENT)


def _runs(tokens: Sequence[Token]) -> Iterator[tuple[Token, list[Token]]]:
    """Each with the preposition or the verb before it."""
    link, run = Token(""), list[Token]()
    for token in tokens:
        has_value = any(one.meaning == "value" for one in run)
        has_words = any(one.meaning not in _SILENT for one in run)
        if token.meaning in (*LINKS, "verb") or (token.meaning == "relation" and token.text.lower() in _SIDES):
            yield link, run
            link, run = token if run or token.meaning != "to" or link.meaning not in LINKS else link, []
        elif has_value and token.meaning == "and":  # `with the code "x" and the PIN "y"`
            yield link, run
            link, run = Token("", "to") if link.meaning == "verb" else link, []
        elif (has_value and token.meaning == "value") or (has_words and token.meaning == "the"):
            yield link, run
            link, run = Token(""), [token]
        else:
            run.append(token)
    yield link, run


def _description(run: list[Token], link: str) -> Description:
    name = next((token.text for token in run if token.meaning == "value"), None)
    words = [_in_english(token) for token in run if token.meaning not in (*_SILENT, "value")]
    position = literals.position((Word(words[0], words[0].lower()),)) if words else None
    if position is not None and [word.lower() for word in words[1:2]] != ["name"]:
        del words[0]
    else:
        position = None
    words, noun = _without_noun(words[1:] if words[:1] == ["page"] and (len(words) > 1) else words)
    has_article, is_name_last = any(one.meaning == "the" for one in run), bool(run) and run[-1].meaning == "value"
    return Description(name, tuple(words), noun, position, link, has_article=has_article, is_name_last=is_name_last)


def _in_english(token: Token) -> str:
    """A noun or an ordinal of another language is translated. Any other word is as the page would say it."""
    is_translated = token.meaning and token.meaning not in (*ACTIONS, *CHECKS, *STATES, *SHAPING, "number")
    return token.meaning if is_translated or token.meaning == "page" else token.text


def _without_noun(words: list[str]) -> tuple[list[str], str]:
    """The "error" of "error message" still tells which message it is, and the "check" of "check box" does not."""
    keys = [word.lower() for word in words]
    pair = " ".join(keys[-2:])
    if len(keys) > 1 and pair in _NOUNS and _NOUNS[pair] not in (_NOUNS.get(keys[-1]), SUCCESS_MESSAGE):
        return words[:-2], pair
    for at in (len(keys) - 1, 0) if keys else ():
        # Other languages put the noun first.
        if keys[at] in _NOUNS and (at == len(keys) - 1 or keys[at] in ("button", "link", "field", "checkbox", "icon")):
            return words[:at] + words[at + 1 :], keys[at]
    return words, ""
