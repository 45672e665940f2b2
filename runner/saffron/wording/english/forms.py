"""The forms that a word takes."""

import re

_SPELLED_OUT = {"i'm": "i am", "i've": "i have", "it's": "it is", "can't": "can not", "cannot": "can not"}
_SPELLED_OUT |= {"won't": "will not", "there's": "there is"}
_IRREGULAR = {
    "go": "went gone",
    "choose": "chose chosen",
    "see": "saw seen",
    "send": "sent",
    "make": "made",
    "write": "wrote written",
    "get": "got",
    "have": "has had",
    "keep": "kept",
    "leave": "left",
}


def verb_forms(verb: str) -> set[str]:
    stems = {verb, verb.removesuffix("e"), verb + verb[-1], re.sub("y$", "i", verb)}
    endings = {stem + ending for stem in stems for ending in ("es", "ed", "ing")}
    return {verb, verb + "s", *endings, *_IRREGULAR.get(verb, "").split()}


def spelled_out(key: str) -> str:
    """A word in lower case, with its contraction undone."""
    return _SPELLED_OUT.get(key) or re.sub(r"^(should|do|does|is|are|must|has|have|was)n't$", r"\1 not", key)
