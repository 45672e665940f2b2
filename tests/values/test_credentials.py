import pytest

from saffron.values.credentials import Suspicion, credentials_in

TRAFFIC, STORAGE, SIGN_IN = Suspicion
UUID = "3f2b8c1e-77aa-4b0e-9d41-0c5e6f7a8b9c"
JWT = "eyJhbGciOiJub25lIn0.eyJzdWIiOiJhZGEifQ.c2ln"


@pytest.mark.parametrize(
    ("suspicion", "name", "value", "secret"),
    [
        (TRAFFIC, "", "https://app.test/a?page=2&access_token=abc-123#top", "abc-123"),
        (TRAFFIC, "", "https://app.test/#id_token=abc%2B123&state=1", "abc+123"),
        (TRAFFIC, "", "https://maps.test/js?key=AIzaSy4b7Qx9Lm2Kd", "AIzaSy4b7Qx9Lm2Kd"),
        (TRAFFIC, "", "https://ada:kayak-7@app.test/", "kayak-7"),
        (SIGN_IN, "", "https://ada:kayak@app.test/", "kayak"),
        (TRAFFIC, "", f"/verify/{JWT}", JWT),
        (TRAFFIC, "authorization", "Bearer tok-1234", "tok-1234"),
        (TRAFFIC, "X-Api-Key", "k-123456", "k-123456"),
        (TRAFFIC, "", '{"data": {"refreshToken": "r3fresh"}}', "r3fresh"),
        (TRAFFIC, "", [{"name": "JSESSIONID", "value": UUID}], UUID),
        (STORAGE, "connect.sid", "s%3AQ7xT2mB9kL4pW8nR5vZ1.sig", "Q7xT2mB9kL4pW8nR5vZ1"),
        (STORAGE, "u", "9f3a7c21b8e4", "9f3a7c21b8e4"),
        (STORAGE, "state", '{"user": {"name": "Ada", "t": "9f3a7c21b8e4"}}', "9f3a7c21b8e4"),
        (SIGN_IN, "u", UUID, UUID),
        (SIGN_IN, "", "Server=db;User=app;Pwd=kayak;", "kayak"),
    ],
)
def test_a_credential_is_found(suspicion, name, value, secret):
    assert secret in credentials_in(value, name, suspicion)


@pytest.mark.parametrize(
    ("suspicion", "name", "value"),
    [
        (SIGN_IN, "lang", "en"),
        (SIGN_IN, "theme", "dark"),
        (SIGN_IN, "plan", "enterprise"),
        (SIGN_IN, "session", "active"),
        (SIGN_IN, "tz", "Europe/Amsterdam"),
        (SIGN_IN, "seen", "2027-01-01T03:10:41.123Z"),
        (SIGN_IN, "expires", "1798773041000"),
        (SIGN_IN, "next", "http://127.0.0.1:8000/orders/12"),
        (SIGN_IN, "authUser", '{"name": "Margaret Hamilton", "email": "m4rgaret@example.com"}'),
        (STORAGE, "lastOrder", "ORD-2027-000123"),
        (STORAGE, "viewed", '["blue-kayak-2027", "v2.13.0-beta1"]'),
        (STORAGE, "basket", UUID),
        (STORAGE, "", {"orderId": "507f1f77bcf86cd799439011"}),
        (TRAFFIC, "", "/orders/507f1f77bcf86cd799439011?id=507f1f77bcf86cd799439011&key=PROJ-1234"),
        (TRAFFIC, "", '{"token_type": "Bearer", "password": ["is too short"], "token": "expired"}'),
        (TRAFFIC, "", "Basic information"),
        (TRAFFIC, "", "[" * 5000),
    ],
)
def test_an_ordinary_value_is_none(suspicion, name, value):
    assert list(credentials_in(value, name, suspicion)) == []


@pytest.mark.parametrize("login", ["app:app", "user:password", "ada:x"])
def test_a_password_that_is_an_everyday_word_is_a_secret_only_beside_its_user(login):
    assert list(credentials_in(f"postgres://{login}@db/shop", "", SIGN_IN)) == [login]
