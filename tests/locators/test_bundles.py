"""The committed bundles, which are all that an installed Saffron has of the page's JavaScript."""

import subprocess
from pathlib import Path

BUNDLER = Path(__file__).parents[2] / "tools/bundle.mjs"


def test_the_bundles_are_up_to_date():
    checked = subprocess.run(["node", BUNDLER, "--check"], capture_output=True, text=True, check=False)
    assert checked.returncode == 0, checked.stderr
