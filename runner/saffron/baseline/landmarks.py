"""The fact of which page an absence was about. Any other page, and a broken one, lacks what an absence looks for.

No single difference is enough, as pages are reworded and moved all the time. It takes a sign of trouble and a loss.
"""

import re
from collections.abc import Iterable, Sequence

from saffron.baseline.evidence import PageText
from saffron.baseline.patterns import ANY, Patterns, is_same_path
from saffron.wording.english.error_pages import TROUBLE
from saffron_schema.baseline import Landmarks

PARTS = frozenset({"heading", "entries", "field", "control", "frame"})
_SIGNS = {
    "password": "it asks for a password",
    "trouble": "it speaks of trouble",
    "exception": "its script threw an exception",
    "refusal": "one of its requests was refused",
}
_MOST_TEXTS = 4


def telling_texts(texts: Sequence[PageText], recorded: Iterable[Landmarks], patterns: Patterns) -> list[str]:
    """The recorded ones that are still there, and else headings and labels. Other text may be data."""
    shown = " ".join(each.text for each in texts).casefold()
    known = list(dict.fromkeys(text for page in recorded for text in page.texts))
    kept = [text for text in known if text.casefold() in shown]
    if kept and kept == known:
        return kept
    lasting = [each for each in texts if _is_lasting(each, patterns)]
    by_sort = {sort: [each.text for each in lasting if each.sort == sort] for sort in ("heading", "label", "text")}
    own = list(dict.fromkeys([*kept, *by_sort["heading"][:2], *by_sort["label"]]))[: max(_MOST_TEXTS, len(kept))]
    return own if len(own) >= 2 else list(dict.fromkeys([*own, *by_sort["text"]]))[:2]


def why_another_page(recorded: Iterable[Landmarks], now: Landmarks) -> str | None:
    """None if it is one of a step's recorded pages, or the step has none for this kind of check."""
    reasons = [_difference(was, now) for was in recorded if was.address_only == now.address_only]
    return reasons[0] if reasons and all(reasons) else None


def agreed(first: list[Landmarks], second: list[Landmarks]) -> list[Landmarks]:
    """What both runs saw of the page, and every sign of trouble and every timer that either saw."""
    pages = []
    for page in second:
        same = (each for each in first if each.address_only == page.address_only and not _difference(each, page))
        other = next(same, page)
        path, other_path = (page.path or "").split("/"), (other.path or "").split("/")
        if len(path) == len(other_path):
            path = [part if part == other_part else ANY for part, other_part in zip(path, other_path, strict=True)]
        in_both, signs = set(page.has) & set(other.has), _SIGNS.keys() & {*page.has, *other.has}
        merged = page.replace(
            path="/".join(path),
            texts=[text for text in page.texts if text in other.texts],
            has=sorted(in_both | signs),
            timers=None if page.timers is None else sorted({*page.timers, *(other.timers or ())}),
        )
        if merged not in pages:
            pages.append(merged)
    return pages


def describe(page: Landmarks) -> str:
    texts = ", ".join(f'"{text}"' for text in page.texts)
    signs = [words for sign, words in _SIGNS.items() if sign in page.has]
    where = " ".join(filter(None, ("a blank page" * ("content" not in page.has), page.path))) or "any page"
    return "; ".join([f"is checked on {where}" + f", with {texts}" * bool(texts), *signs])


def _is_lasting(each: PageText, patterns: Patterns) -> bool:
    is_plain = 3 <= len(each.text) <= 50 and not re.search(r"[\d@]", each.text)
    is_own = each.content and not each.entry and not each.notice
    return is_own and is_plain and patterns.is_fixed(each.text) and not patterns.repeats_entry(each.text)


def _difference(was: Landmarks, now: Landmarks) -> str | None:
    new = set(now.has) - set(was.has)
    signs = [words for sign, words in _SIGNS.items() if sign in new]
    if "content" in was.has and "content" not in now.has:
        return " and ".join(["it is blank", *signs])
    lost = [f'"{text}"' for text in was.texts if text not in now.texts]
    if was.path is None or (was.address_only and not ("trouble" in new and len(lost) == len(was.texts))):
        return None
    if {"lost data", "refusal"} <= new:
        return "a request that it needs was refused"
    had = PARTS.intersection(was.has)
    gone = sorted(had - set(now.has))
    moved = not is_same_path(was.path, now.path or "")
    lost_half, gone_half = 2 * len(lost) >= len(was.texts) > 0, 2 * len(gone) >= len(had) > 0
    sent_away = moved and (new & {"password", "trouble"} or (_is_troubled(now.path) and not _is_troubled(was.path)))
    replaced = gone_half and len(lost) == len(was.texts) and bool(lost or PARTS.isdisjoint(now.has))
    if not (sent_away or replaced or (moved and lost_half) or (signs and (lost or gone))):
        return None
    lacks = [f"it lacks {', '.join(lost or [f'its {part}' for part in gone])}"] if lost or gone else []
    return "; ".join([f"it is {now.path}, not {was.path}"] * moved + lacks + signs)


def _is_troubled(path: str | None) -> bool:
    return TROUBLE.search((path or "").replace("_", "-")) is not None
