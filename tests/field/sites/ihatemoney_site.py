"""I Hate Money, with the bills of a shared flat. Its account is the project's identifier and private code.

ihatemoney_site.py fill FOLDER
ihatemoney_site.py serve FOLDER PORT
"""

import sys
from pathlib import Path
from types import SimpleNamespace

from ihatemoney.currency_convertor import CurrencyConverter
from ihatemoney.run import create_app

PROJECT, CODE = "flatshare", "flatshare-pass-123"
PARTICIPANTS = ["Amira", "Ben", "Chloe", "Dev"]
BILLS = [
    ("2025-03-01", "Internet", 45, "Amira", ["Amira", "Ben", "Chloe"]),
    ("2025-03-04", "Groceries", 90, "Ben", ["Amira", "Ben", "Chloe"]),
    ("2025-03-09", "Cinema tickets", 24, "Chloe", ["Ben", "Chloe"]),
    ("2025-03-15", "Electricity", 120, "Amira", ["Amira", "Ben", "Chloe"]),
    ("2025-03-22", "Pizza night", 36, "Ben", ["Amira", "Ben", "Chloe"]),
]
RATES = {"USD": 1.0, "EUR": 0.9, "GBP": 0.8, CurrencyConverter.no_currency: 1.0}


def application(folder):
    CurrencyConverter.get_rates = lambda _: RATES  # it would ask a service on the internet
    settings = SimpleNamespace(
        SQLALCHEMY_DATABASE_URI=f"sqlite:///{folder}/data.sqlite3",
        SECRET_KEY="made-up-for-the-field-tests",
        SESSION_COOKIE_SECURE=False,
        MAIL_SUPPRESS_SEND=True,
        RATELIMIT_ENABLED=False,
        PASSWORD_HASH_METHOD="pbkdf2:sha256:1000",
    )
    return create_app(settings, instance_path=str(folder))


def fill(folder):
    client = application(folder).test_client()

    def create(path, **fields):
        response = client.post(f"/api/projects{path}", data=fields, auth=(PROJECT, CODE))
        if response.status_code != 201:
            sys.exit(f"{fields} was refused: {response.text}")
        return response.json

    create("", id=PROJECT, name="Flatshare", password=CODE, contact_email="amira@example.com")
    ids = {name: create(f"/{PROJECT}/members", name=name) for name in PARTICIPANTS}
    for date, what, amount, payer, owers in BILLS:
        shares = {"payer": ids[payer], "payed_for": [ids[name] for name in owers]}
        create(f"/{PROJECT}/bills", date=date, what=what, amount=amount, bill_type="Expense", **shares)


if __name__ == "__main__":
    task, folder, *rest = sys.argv[1:]
    if task == "fill":
        fill(Path(folder))
    else:
        application(Path(folder)).run("127.0.0.1", int(rest[0]))
