import pytest

from saffron.review.describe import describe_response
from saffron.targets.words import describe_target
from saffron_schema.actions import Response
from saffron_schema.target import Target


@pytest.mark.parametrize(
    ("selector", "words"),
    [
        ("xpath=following-sibling::*[1]", 'the element after text "Total"'),
        ("tbody > tr:has(> td)", 'data row in text "Total"'),
        ("xpath=../*[3]", 'column 3 beside text "Total"'),
        ("xpath=following-sibling::*[2]", 'xpath=following-sibling::*[2] in text "Total"'),
    ],
)
def test_only_a_known_path_is_put_in_words(selector, words):
    assert describe_target(Target(fallback_selectors=[selector], within=Target(text="Total"))) == words


@pytest.mark.parametrize(
    ("pattern", "words"),
    [
        (r"\/api\/v1\.2\/orders/?(\?|$)", '"/api/v1.2/orders"'),
        (r"\/orders\/{captured:id}/?(\?|$)", '"/orders/{captured:id}"'),
        (r"\/orders\/\d+/?(\?|$)", r"/\/orders\/\d+/?(\?|$)/"),
        (r".*|\/orders/?(\?|$)", r"/.*|\/orders/?(\?|$)/"),
        ("orders", "/orders/"),
    ],
)
def test_only_a_pattern_for_one_path_is_shown_as_that_path(pattern, words):
    action = Response(action="expectResponse", url_pattern=pattern, method="POST")
    assert describe_response(action) == f"a response to POST {words}"
