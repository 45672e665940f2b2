"""Takes the turns of speech out of an English step, and parts one that says several things."""

import re
from collections.abc import Callable
from itertools import pairwise

from saffron.language.wording import quoted_values
from saffron.wording.english.terms import VERBS, terms
from saffron.wording.loose.glossary import ACTIONS, CHECKS
from saffron.wording.loose.tokens import Sentence

_GERUNDS = {"tapping": "tap", "hitting": "hit", "choosing": "choose", "typing": "type"}
_GERUNDS |= {f"{verb}ing": verb for verb in ("click", "press", "select", "pick", "tick", "check", "enter")}
_UNDONE = "(enter|typ|fill|giv|provid|select|choos|pick|tick|check|chang|touch)ing"
_TURNS: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = (
    (rf",? without {_UNDONE}\b((?! and | then |,).)*$", ""),
    (rf"^I \w+ [^\0]*?by ({'|'.join(_GERUNDS)})\b", lambda found: f"I {_GERUNDS[found[1]]}"),
    (r" (that|which) (appears|appeared|opens|opened|pops up|shows up|comes up|is shown|is open)\b", ""),
    (r"^I(?:'m| am| have) (log|sign)(?:ged|ed) (in|on)\b(?=.*\0.*\0)", r"I \1 \2"),
    (r"^I (?:am|should (?:now |still )?be) (?:logged|signed) in as (\0.)$", r"I should see \1 in the top bar"),
    (r"^I(?:'m| am) (viewing|looking at|reading)\b", "I open"),
    (r"^I (?:(?:start|begin) (?=\w+ing\b)|try to )", "I "),
    (r"^I (?:start|begin) a new ", "I create a new "),
    (
        r"^(I (?:press|hit|click|tap) .*?) to (?:close|open|save|submit|confirm|cancel|dismiss|see|show|get|go) \w.*$",
        r"\1",
    ),
    (r" (instead|again)$", ""),
    (r"^(I (?:should be|am)) back (?=on |at |in )", r"\1 "),
    (r"^I send (?:off )?(?=.*form$)", "I submit "),
    (r"^(I (?:change|switch|update|set) .*) from \0. (to \0.)", r"\1 \2"),
    (r"\b(is|are|be) left (?=empty|blank)", r"\1 "),
    (r"\b(?:is|should be) filled (?:in|out)$", "should not be empty"),
    (r"^I (?:should not be able to|cannot|can't|can no longer) (?:click|press)(?: on)? (.+)", r"\1 should be disabled"),
    (r"^I should (?:now )?be able to (?:click|press)(?: on)? (.+)", r"\1 should be enabled"),
    (r"^(I (?:set|change|update) .+ to) (\d+) [a-z]+$", r'\1 "\2"'),
    (r"\bpage (?:links|should link) to (?=\0)", "page has a link "),
    (r"^(I (?:open|click)(?: on)?) the only ", r"\1 the first "),
    (r"\b(?:is|should be) (?:titled|headed) (\0.)$", r"should have the heading \1"),
    (r"^I scroll (down|up)$", lambda found: f"I scroll to the {'top' if found[1] == 'up' else 'bottom'}"),
    (r"\b(only|just|exactly|all) (?=see \d|\d|one |two |three )", ""),
    (r"\b(eventually|soon|instantly|promptly|automatically|actually|clearly|afterwards) ", ""),
)
"""Each with its plain form. A quoted value stands in them as a NUL and one more character."""
_BUT_NOT = re.compile(r",? (?:but|and) not (?=[\"'])")
_BUT_NO = re.compile(r'(there (?:is|are|should be)|I (?:should )?see) (.+?),? (?:but|and) no ([^"]*(?:"[^"]*"[^"]*)*)')
_PRONOUN = re.compile(r"\bits?\b(?!')", re.IGNORECASE)
_RECORD_WITH = re.compile(r"\b(row|card|item|entry|line) (with|containing|showing) $")


def rephrased(wording: str) -> str:
    """Its quoted values stay as they are."""
    values = quoted_values(wording)
    bare = wording
    for at, value in reversed(list(enumerate(values))):
        bare = f"{bare[: value.start]}\0{chr(0xE000 + at)}{bare[value.end :]}"
    for pattern, plain in _TURNS:
        bare = re.sub(pattern, plain, bare)
    quoted = [wording[one.start : one.end] for one in values]
    return re.sub("\0(.)", lambda found: quoted[ord(found[1]) - 0xE000], bare)


def has_pronoun(wording: str) -> bool:
    return _PRONOUN.search(re.sub(r'"[^"]*"', '""', wording)) is not None


def without_pronoun(wording: str, before: str) -> str | None:
    """The one thing that the step before has named takes the place of "it"."""
    values = quoted_values(before)
    if len(values) != 1 or not (found := _PRONOUN.search(wording)) or '"' in wording[: found.start()]:
        return None
    named = before[values[0].start : values[0].end] + "'s" * (found[0] == "its")
    return wording[: found.start()] + named + wording[found.end() :]


def parts_of(sentence: Sentence, wording: str, *, expecting: bool) -> list[str]:
    """One wording for each thing that it does or checks. None at all if its denial would land on the wrong value."""
    if both := _BUT_NO.fullmatch(wording):
        return [f"{both[1]} {both[2]}", f"{both[1]} no {both[3]}"]
    values = quoted_values(wording)
    if but := next(filter(None, (_BUT_NOT.match(wording, value.end) for value in values)), None):
        is_a_check = expecting or not CHECKS.isdisjoint(sentence.meanings)
        if not is_a_check or sentence.denials != 1 or len(values) != 2:
            return []
        shown = wording[: values[0].end] + wording[values[1].end :]
        return [shown, f"{wording[: values[0].start]}not {wording[but.end() :]}"]
    parts = _for_each_verb(sentence, wording)
    return parts if len(parts) > 1 else _for_each_value(sentence, wording)


def _for_each_verb(sentence: Sentence, wording: str) -> list[str]:
    """`I type "x" and run the cell` is two. The "and" of `the terms and conditions` parts nothing."""
    cuts, tokens = [(0, 0)], sentence.tokens
    for at, token in enumerate(tokens[1:-1], 1):
        following = next((one for one in tokens[at + 1 :] if one.meaning not in ("filler", "and")), token)
        is_verb = following.meaning in ACTIONS or (not following.meaning and VERBS & set(terms(following.text)))
        if token.meaning == "and" and is_verb and tokens[at - 1].meaning != "and":
            cuts.append((token.start, token.start + len(token.text)))
    ends = [end for end, _ in cuts[1:]] + [len(wording)]
    return [wording[start:end].strip(" ,").removeprefix("and ") for (_, start), end in zip(cuts, ends, strict=True)]


def _for_each_value(sentence: Sentence, wording: str) -> list[str]:
    """`I tick the runs "a" and "b"` is one clause for each. Of "or", only a denial can be so."""
    joint = r",?\s*(?:and|n?or)?\s*" if sentence.denials else r",?\s*(?:and)?\s*"
    joined = [
        pair for pair in pairwise(quoted_values(wording)) if re.fullmatch(joint, wording[pair[0].end : pair[1].start])
    ]
    listed = list(dict.fromkeys(value for pair in joined for value in pair))
    if len(listed) != len(joined) + 1:
        return [wording]
    head, tail = wording[: listed[0].start], wording[listed[-1].end :]
    if _RECORD_WITH.search(head) and not sentence.denials:  # `a row with "a" and "b"` is one row
        head, listed = f"{wording[: listed[0].end]} with ", listed[1:]
    return [head + wording[one.start : one.end] + tail for one in listed]
