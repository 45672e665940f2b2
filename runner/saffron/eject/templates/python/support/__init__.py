"""What the tests use beside Playwright's own API."""

import pytest

pytest.register_assert_rewrite("support.api", "support.checks", "support.network")
