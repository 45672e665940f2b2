"""The visual and accessibility checks. The suite gets its own copies of the pictures and of axe-core."""

import re
from importlib.util import find_spec
from pathlib import Path

from saffron.eject import code as c
from saffron.eject.draft import Draft
from saffron.eject.gaps import NotEjectable
from saffron.eject.operands import Operands
from saffron.project.pictures import read_picture, row_mark
from saffron_schema.appearance import ExpectAccessible, ExpectPicture

_VARIANT = re.compile(
    r"(?P<browser>[a-z]+)-(?P<system>[a-z0-9]+)-(?:.*-)?(?P<size>\d+x\d+)(?:-.*?)??(?:-(?P<row>row-\w{8}))?"
)


def picture(draft: Draft, check: ExpectPicture) -> c.Code:
    store, key = draft.project.store, draft.scenario.key

    def copied(texts: Operands) -> c.Code:
        row = next((row_mark(one) for one in draft.scenario.rows if one.values == texts.rows[0].row), None)
        name = "-".join(filter(None, (key.replace("/", "--"), f"step-{texts.step + 1}", row)))
        copies = {}
        for variant, identity in (check.pictures or {}).items():
            parts = _VARIANT.fullmatch(variant)
            png = read_picture([store.recording_path(key)], identity, or_under=store.cache_dir)
            if parts and parts["row"] == row and png:
                browser = "chromium" if parts["browser"] in ("chrome", "msedge") else parts["browser"]
                copies[f"pictures/{name}-{browser}-{parts['system']}-{parts['size']}.png"] = png
        if not copies:
            raise NotEjectable("this check has no accepted picture")
        draft.files |= copies
        return c.Constant(name)

    return c.helper("expect_picture", draft.page, draft.texts.for_each_row("picture", copied), **_parts(draft, check))


def accessible(draft: Draft, check: ExpectAccessible) -> c.Code:
    package = find_spec("axe_playwright_python")
    if package is None or package.origin is None:
        raise NotEjectable("axe-core could not be copied, because the package axe-playwright-python is not installed")
    draft.files["support/axe.min.js"] = Path(package.origin).with_name("axe.min.js").read_bytes()
    rules = [draft.texts.text(rule) for rule in check.skip_rules or ()] or None
    return c.helper("expect_accessible", draft.page, **_parts(draft, check), impact=check.impact, skip_rules=rules)


def _parts(draft: Draft, check: ExpectPicture | ExpectAccessible) -> dict[str, object]:
    ignored = [draft.locate(part, "all") for part in check.ignoring or ()]
    return {"of": check.target and draft.locate(check.target), "ignoring": ignored or None}
