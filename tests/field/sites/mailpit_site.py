"""Mailpit, with the mail that a small shop sent. It has no accounts and relays nothing.

mailpit_site.py fill FOLDER
mailpit_site.py serve FOLDER PORT
"""

import base64
import json
import os
import sys
from pathlib import Path
from urllib.request import Request

from programs import fetch, free_port, started

MESSAGES = [
    ("Accounts", "amira", "Welcome to Harbour Books", "Thanks for joining us, Amira.", []),
    ("Orders", "amira", "Order 1041 confirmed", "We are packing your two books.", ["orders"]),
    ("Billing", "ben", "Invoice for March", "The amount due is 84 euros.", ["billing"]),
    ("Orders", "ben", "Order 1042 has shipped", "Your parcel arrives on Thursday.", ["orders"]),
    ("Accounts", "chloe", "Reset your password", "Your one-time code is 482913.", []),
    ("Newsletter", "chloe", "Spring sale", "All atlases are half price this week.", ["marketing"]),
    ("Billing", "dev", "Payment failed", "Your card was declined.", ["billing", "urgent"]),
]
ATTACHMENTS = {"Invoice for March": {"invoice-march.csv": b"item,euros\nAtlas,84\n"}}


def command(folder, port):
    addresses = [f"--listen=127.0.0.1:{port}", "--smtp=127.0.0.1:0"]
    offline = ["--disable-version-check", "--smtp-disable-rdns", "--block-remote-css-and-fonts"]
    return [Path(sys.prefix, "bin/mailpit"), f"--database={folder}/data.sqlite3", *addresses, *offline]


def fill(folder):
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    with started([*command(folder, port), "--quiet"], url):
        for sender, recipient, subject, text, tags in MESSAGES:
            message = {
                "From": {"Name": sender, "Email": f"{sender.lower()}@shop.example"},
                "To": [{"Email": f"{recipient}@example.com"}],
                "Subject": subject,
                "Text": text,
                "HTML": f"<h1>{subject}</h1><p>{text}</p>",
                "Tags": tags,
                "Attachments": [
                    {"Filename": name, "Content": base64.b64encode(content).decode()}
                    for name, content in ATTACHMENTS.get(subject, {}).items()
                ],
            }
            fetch(Request(f"{url}/api/v1/send", json.dumps(message).encode())).close()


if __name__ == "__main__":
    task, folder, *rest = sys.argv[1:]
    if task == "fill":
        fill(folder)
    else:
        arguments = command(folder, rest[0])
        os.execv(arguments[0], arguments)
