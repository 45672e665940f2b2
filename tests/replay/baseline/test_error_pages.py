"""Firefox's error page, from what Firefox 153 was seen to report. No Firefox that Playwright drives is at hand."""

from types import SimpleNamespace as Made

import pytest

from saffron.replay.baseline.error_pages import error_page

TLS = "NS_ERROR_GENERATE_FAILURE(NS_ERROR_MODULE_SECURITY, SSL_ERROR_RX_RECORD_TOO_LONG)"


@pytest.mark.parametrize(
    ("shown", "error", "parsed_at", "is_error_page"),
    [
        ("http://app/", "NS_ERROR_CONNECTION_REFUSED", 1, True),  # it is about to be shown
        ("about:neterror?e=nssFailure2", TLS, 3, True),
        ("http://app/next", "SEC_ERROR_UNKNOWN_ISSUER", 3, True),
        ("http://app/", "NS_ERROR_NET_RESET", 3, False),  # history has left it
        ("http://app/", "NS_BINDING_ABORTED", 1, False),
        ("http://app/", "net::ERR_ABORTED", 1, False),
    ],
)
def test_a_load_that_failed_in_firefox(shown, error, parsed_at, is_error_page):
    page = Made(url=shown)
    load = Made(is_page=True, page=page, request=Made(url="http://app/next"), status=None, error=error, ended_at=2)
    execution = Made(page=page, session=Made(network=Made(exchanges=[load]), parsed_at=parsed_at))
    assert (error_page(execution) is not None) is is_error_page
