import re
import shlex
from pathlib import Path

import click
import pytest

from saffron.cli.main import saffron

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("page", ["guides/ci.md", "reference/reports.md"])
def test_each_command_in_the_examples_parses(page):
    blocks = "\n".join(re.findall(r"```\w+\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL))
    lines = re.findall(r"(?:^|run: |- )saffron (.*)", blocks, re.MULTILINE)
    assert len(lines) >= 5
    for line in lines:
        name, *arguments = shlex.split(re.sub(r"\$\{\{.*?\}\}|\$CI_\w+", "1", line), comments=True)
        saffron.get_command(click.Context(saffron), name).make_context(name, arguments)
