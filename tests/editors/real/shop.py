"""The project that each editor opens. Real runs gave it its recordings and its held proposal."""

import os
import shutil
import sys
import time
from pathlib import Path

CHECKOUT = Path(__file__).parents[3]
SCREENSHOTS = CHECKOUT / "build/screenshots"
SAFFRON = Path(sys.executable).with_name("saffron")
FILE = "features/checkout.feature"
RECORDING = ".saffron/cache/checkout-feature/pay-by-card.json"
PROPOSAL = ".saffron/proposals/checkout-feature/pay-by-card.json"
HELD = ".saffron/proposals/checkout-feature/read-about-delivery.json"
LINES = {"pay": 3, "healed": 7, "stale": 12, "held": 18}

FEATURE = """
    Feature: Checkout

      Scenario: Pay by card
        Given I open "/checkout"
        When I fill "Email" with "{unique:buyer}@example.com"
        And I fill "Card number" with "{data:cards.valid}"
        And I click "Place order"
        Then I should see "Thank you for your order"

      Scenario: Use a voucher
        Given I open "/checkout"
        When I click "Add voucher"
        Then I should see "Voucher added"

      Scenario: Read about delivery
        Given I open "/checkout"
        When I click "Delivery"
        Then I should see "Delivery"
"""
REFUND = """
    Feature: Refund
      StepSet: I am at the till
        Given I open "/checkout"

      @money
      Scenario: Ask for a refund
        StepSet I am at the till
        When I click "Refund"
        Then I should see "Refund sent"
"""
PAGE = """
    <h1>Checkout</h1><a href="/delivery">Delivery</a>
    <form onsubmit="this.outerHTML = '<p>Thank you for your order</p>'">
      <label>Email <input name="email"></label><label>Card number <input name="card"></label><button>{order}</button>
    </form>
    <button onclick="this.outerHTML = '<p>Voucher added</p>'">Add voucher</button>
    <button onclick="this.outerHTML = '<p>{refund}</p>'">Refund</button>
"""


def record(folder, site):
    """Afterwards the app has renamed a button and broken refunds, and one step has been reworded."""
    site["/checkout"] = PAGE.format(order="Place order", refund="Refund sent")
    site["/delivery"] = "<h1>Delivery</h1>"
    folder.configure(baseURL=site.url, retries=0)
    folder.write("data/cards.json", {"valid": "4242 4242 4242 4242"})
    folder.write(FILE, FEATURE)
    folder.write("features/refund.saffron", REFUND)
    recorded = folder.saffron("run")
    assert recorded.code == 0, recorded.output
    accepted = folder.saffron("accept", "--all")
    assert folder.files(".saffron/proposals/*/*") == [HELD], recorded.output + accepted.output
    site["/checkout"] = PAGE.format(order="Place your order", refund="Refund refused")
    folder.write(FILE, FEATURE.replace('click "Add voucher"', 'click "Redeem voucher"'))


def give_venv(root):
    (root / ".venv/bin").mkdir(parents=True)
    (root / ".venv/bin/saffron").symlink_to(SAFFRON)


def environment(home, *first_on_path):
    """An editor that knows nothing of the user's own set-up, with no `saffron` on its PATH."""
    others = [each for each in os.get_exec_path() if not shutil.which("saffron", path=each)]
    own = {f"XDG_{kind}_HOME": str(home / kind.lower()) for kind in ("CONFIG", "DATA", "STATE")}
    return {**os.environ, **own, "PATH": os.pathsep.join([*map(str, first_on_path), *others])}


def installed(name, program):
    path = Path(os.environ.get("SAFFRON_EDITORS", "")) / name / "bin" / program
    assert path.exists(), f"{name} is not installed. Run these tests with `make test-editors`."
    return path


def until(condition, seen=lambda: "", seconds=60):
    """What `condition` gives, once that is true."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Still waiting after {seconds} s.\n{seen()}"
        time.sleep(0.1)
    return value
