"""Actions as a recording spells them."""

from saffron_schema import migrate

QUICK = {"actionTimeoutMs": 400}


def button(name, **more):
    return migrate.target({"role": "button", "name": name, **more})


def click(target, **more):
    return migrate.action({"action": "click", "target": button(target) if isinstance(target, str) else target, **more})


def see(text, **more):
    return {"action": "expectVisible", "target": migrate.target({"text": text, "match": "words", **more})}


def not_see(text, **more):
    return {"action": "expectHidden", "target": migrate.target({"text": text, "match": "words", **more})}


def fill(label, value, action="fill"):
    return {"action": action, "target": {"kind": "label", "name": label}, "value": value}


def says(text):
    """An onclick attribute that adds `text` to the page."""
    return f"onclick=\"document.body.append(Object.assign(document.createElement('p'), {{textContent: '{text}'}}))\""


async def shows(pages, text):
    return text in await pages.execution.page.inner_text("body")
