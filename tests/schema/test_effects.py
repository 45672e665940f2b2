import pytest

from saffron_schema import actions as a
from saffron_schema.effects import Effect, does
from saffron_schema.target import Target


@pytest.mark.parametrize(("method", "writes"), [("get", False), ("OPTIONS", False), ("post", True), ("PURGE", True)])
def test_a_request_acts_unless_its_method_only_reads(method, writes):
    request = a.Request(action="request", method=method, url="/")
    assert does(request, Effect.CHANGES) == does(request, Effect.ACTS) == writes != does(request, Effect.LOOKS)


def test_replace_refuses_a_field_that_the_model_lacks():
    with pytest.raises(TypeError, match="Target has no field hasText"):
        Target(kind="row").replace(hasText="Bob")
    assert Target.from_json({"kind": "row", "later": 1}).replace(later=2).to_json()["later"] == 2
