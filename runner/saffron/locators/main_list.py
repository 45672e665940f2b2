"""Finds the list that a page is about, where its markup does not name it."""

from dataclasses import replace

from saffron.locators.evidence import Node
from saffron.locators.labels import VAGUE
from saffron.locators.matching import Match, Matcher
from saffron.wording.english.kinds import BY_NOUN
from saffron.wording.english.terms import words
from saffron.wording.loose.descriptions import Description
from saffron.wording.loose.likeness import RELATED, SYNONYM, overlap, terms_of_identifier, terms_of_name
from saffron_schema import roles

WHOLES = ("list", "table", "grid", "results", "search results")
_ANY_RECORD = VAGUE | {"card", "row", "result", "search", "match", "hit", "record", "table", "grid"}


def main_list(page: Matcher, things: Description, *, loosely: bool = False) -> list[Match]:
    """`the studies`, on a page about studies whose markup does not say so: its largest list of records."""
    things = replace(things, scopes=tuple(one for one in things.scopes if one.words or one.noun not in WHOLES))
    things = things.flattened()
    said = [term for term in words(" ".join(things.all_words)) if term not in _ANY_RECORD]
    lists = [one for one in page.nodes if _lists_records(one) and not things.scopes]
    said = [term for term in said if not (loosely and _mentions(page, term))]
    lists = [one for one in lists if all(_is_about(page, one, term) for term in said)]
    around_another = {outer for one in lists for outer in one.ancestors}
    lists = sorted((one for one in lists if one not in around_another or one.role in roles.TABLES), key=_area)
    is_clear = len(lists) == 1 or (lists and _area(lists[-1]) > 2 * _area(lists[-2]))
    return [Match(lists[-1], 0.7, is_head=True)] if is_clear else []


def _mentions(page: Matcher, term: str) -> bool:
    """It is in the page's title or its prose, and names no link, column or kind that would be another thing."""
    saying = [one for one in page.nodes if "text" in one.flags and overlap([term], words(one.text), SYNONYM)]
    is_other = any((one.control or one.role in roles.CELLS) and len(one.text.split()) < 3 for one in saying)
    is_titled = overlap([term], words(page.title), SYNONYM)
    return (is_titled or bool(saying)) and not is_other and term not in BY_NOUN


def _is_about(page: Matcher, whole: Node, term: str) -> bool:
    """The page's heading or its search field has the word, or each item has it in an address or after a verb."""

    def has_it(node: Node) -> bool:
        names = (terms_of_name(name) for name in node.names if len(name.split()) == 2)
        found = (*(each[-1] for each in names), *terms_of_identifier(node.attributes.get("href", "")))
        return overlap([term], found, RELATED)

    speaking = [whole, *whole.items[:1], *whole.ancestors[:-1], *(one for one in page.nodes if one.is_field)]
    is_on_page = page.is_about(term) or any(page.has_word(one, term) for one in speaking)
    return is_on_page or all(any(map(has_it, item.descendants)) for item in whole.items)


def _lists_records(node: Node) -> bool:
    is_rich = all(item.has_several_texts for item in node.items)
    has_form = any(one.role == "table" or one.widget in ("text", "native") for one in node.descendants)
    return bool(node.items) and (is_rich or node.role in roles.TABLES) and not has_form and "margin" not in node.flags


def _area(node: Node) -> float:
    return node.box[2] * node.box[3]
