import re
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from tools.reference import PAGES, regenerated

ROOT = Path(__file__).parents[1]
MANUAL = sorted((ROOT / "docs").rglob("*.md"))


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def links(page):
    """The file and the anchor of each link or image that stays in the repository."""
    for block in tokens(page):
        for token in block.children or ():
            address = token.attrGet("href") or token.attrGet("src")
            if address and "://" not in address:
                path, _, anchor = address.partition("#")
                yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    blocks = tokens(page)
    headings = (blocks[index + 1].content for index, block in enumerate(blocks) if block.type == "heading_open")
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*sorted(ROOT.glob("*.md")), *MANUAL], ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_and_anchor_resolves(page):
    broken = [
        (file, anchor) for file, anchor in links(page) if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


def test_the_contents_list_every_page():
    contents = ROOT / "docs/README.md"
    assert set(MANUAL) - {file for file, _ in links(contents)} == {contents}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_generated_reference_is_up_to_date(page):
    text = page.read_text(encoding="utf-8")
    assert text == regenerated(text), "run `make docs`"


@pytest.mark.parametrize("page", ["docs/architecture.md", "docs/dependencies.md", "CONTRIBUTING.md"])
def test_the_source_files_that_a_page_names_exist(page):
    files = [path.as_posix() for top in ("runner", "lsp", "schema", "tests") for path in (ROOT / top).rglob("*")]
    text = (ROOT / page).read_text(encoding="utf-8").replace("`schema/", "`saffron_schema/")
    named = re.findall(r"`(\w[\w/]*\.(?:py|js|ts))`", text)
    assert len(named) > 5
    assert [name for name in named if not any(file.endswith(f"/{name}") for file in files)] == []
