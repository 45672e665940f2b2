"""Every case in this folder's TOML files. `SAFFRON_CASES` names other files to run instead, separated by commas."""

import os
from pathlib import Path

import pytest

from tests.cases.harness import cases_in, fault_of

_NAMED = [Path(name) for name in os.environ.get("SAFFRON_CASES", "").split(",") if name]
CASES = {
    f"{path.stem}: {case['name']}": case
    for path in _NAMED or sorted(Path(__file__).parent.glob("*.toml"))
    for case in cases_in(path)
}


@pytest.mark.parametrize("name", CASES)
async def test_case(name, host, site, folder):
    fault = await fault_of(CASES[name], host, site, folder)
    assert fault is None, fault
