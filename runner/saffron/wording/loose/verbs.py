"""Finds the verbs of a check. One that may claim more than that a thing is there, such as "highlights", is none."""

from dataclasses import replace

from saffron.wording.english.terms import words
from saffron.wording.loose.glossary import CHECKS
from saffron.wording.loose.likeness import stem
from saffron.wording.loose.tokens import Sentence, Token


def _stems(text: str) -> frozenset[str]:
    return frozenset(map(stem, text.split()))


_GIVING = _stems("find return confirm complain indicate warn ask report inform yield give come stand")
_ARRIVING = _stems("move add put place file log record save store post insert append create go land")
"""These only say how something came to be in a place."""
_BECOMING = _stems("change turn switch update go rise drop increase decrease rename")
_CLAIMING = _stems("highlight cross strike emphasize underline exceed precede follow replace reject ignore skip")
_MARKING = _stems("mark flag label show display list")


def with_verbs_marked(sentence: Sentence) -> list[Token]:
    """They get the meaning `verb`, and one that says what a thing turns into gets the text "become"."""
    tokens = list(sentence.tokens)
    if sentence.language != "en":
        return [replace(one, meaning="verb") if one.meaning in CHECKS else one for one in tokens]
    marked: list[Token] = []
    while tokens:
        token, *tokens = tokens
        following = tokens[0] if tokens else Token("")
        said = stem(words(token.text)[0]) if words(token.text) and token.meaning != "value" else ""
        is_noun = bool(marked) and marked[-1].meaning == "the"
        is_gone = token.meaning == "not" and len(token.text) > 3 and token.text.lower() != "neither"  # "disappears"
        if is_noun or not marked:
            marked.append(replace(token, meaning="verb") if token.meaning in CHECKS and not is_noun else token)
        elif _addresses_the_user(marked, token, tokens):
            marked = [replace(token, meaning="verb")]  # who speaks is no place to look in
        elif said in _BECOMING and [one.meaning for one in tokens[-2:]] == ["to", "value"] and len(tokens) in (2, 4):
            marked, tokens = [*marked, Token("become", "verb")], tokens[-1:]
        elif said in _MARKING and following.text.lower() == "as":
            marked, tokens = [*marked, Token("show", "verb")], tokens[1:]
        else:
            is_verb = token.meaning in CHECKS or is_gone or token.text.lower() == "am"
            # `reported by "Ada"` and `"Ada" reported` are relations, for the page to bear out.
            names_who = following.text.lower() == "by" or (marked[-1].meaning == "value" and token.text.endswith("ed"))
            is_verb |= token.text == "found" or (said in _GIVING and marked[-1].text != "I" and not names_who)
            has_a_place = following.meaning in ("in", "to") and following.text not in ("by", "as") and len(tokens) > 1
            is_verb |= said in _ARRIVING and has_a_place
            marked.append(replace(token, meaning="verb") if is_verb else token)
    return [one for one in marked if one.text != "that"]


def is_unknown_verb(before: Token, token: Token, after: Token) -> bool:
    """By its place alone: the "belongs" of `the page belongs to "Help"`."""
    is_placed = token.text.endswith("s") and before.meaning not in ("the", "in", "to")
    is_placed |= before.text in ("should", "must")
    is_placed |= before.meaning == "verb" and token.text.endswith("ed")
    has_object = after.meaning in ("value", "the", "to")
    return not token.meaning and is_placed and has_object and _CLAIMING.isdisjoint(map(stem, words(token.text)[:1]))


def _addresses_the_user(before: list[Token], token: Token, after: list[Token]) -> bool:
    """`I am asked "Sure?"`, `the page greets me with "Hi"`. Whatever the verb, its text is shown."""
    said, rest = [one.text.lower() for one in before], [one.text.lower() for one in after]
    is_passive = said[0] == "i" and said[-1] in ("am", "be") and token.text.endswith("ed")
    is_text_next = rest[:1] == ["with"] or [one.meaning for one in after[:1]] == ["value"]
    return not token.meaning and ((is_passive and is_text_next) or rest[:2] in (["me", "with"], ["us", "with"]))
