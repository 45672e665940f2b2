"""The address that a step's name for a page stands for."""

import re
from collections.abc import Mapping

from saffron.wording.english.literals import is_address
from saffron.wording.intents import Place


def address_of(place: Place, said: str, pages: Mapping[str, str]) -> str | None:
    """`said` is the place's text with its tokens resolved. None for a name that `pages` does not have."""
    if re.match(r"(localhost|127\.0\.0\.1|www\.)", said, re.IGNORECASE):
        return ("https://" if said.lower().startswith("www.") else "http://") + place.text
    if not place.named or is_address(said):
        return place.text
    known = {_key(name): url for name, url in with_home(pages).items()}
    if url := known.get(_key(said)) or known.get(_key(re.sub(r"(?i)^my ", "", said))):
        return url
    return place.text if re.fullmatch(r"[\w.-]+(/[\w.-]*)+(\?\S*)?", said) else None


def site_in(name: str) -> str | None:
    """`Elm Library` for `Elm Library home`. It may as well be a part of the site, which only the page can settle."""
    found = re.fullmatch(r"(?i)(.+?)(?:['’]s)? home(?: ?page)?", name)
    return found[1] if found else None


def with_home(pages: Mapping[str, str]) -> dict[str, str]:
    return {"home": "/", **pages}


def unknown_page(name: str, pages: Mapping[str, str]) -> tuple[str, str]:
    """What is wrong, and what to do."""
    known = ", ".join(f'"{one}"' for one in with_home(pages))
    return (
        f'there is no page named "{name}"',
        f'Give its URL, or add it to saffron.config.json: "pages": {{"{name}": "/…"}}. The pages are {known}.',
    )


def _key(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.lower()).removesuffix("page")


def ends_in(path: str, name: str) -> bool:
    """`/staff/login/` is `the login page`."""
    return bool(_key(name)) and _key(path.rstrip("/").rpartition("/")[2]) == _key(name)
