"""From a tool call to the action that it asks for."""

from typing import Any

from pydantic import ValidationError

from saffron.agent.tools import definitions as c
from saffron.agent.tools.refs import TargetResolver
from saffron.agent.tools.tool import invalid
from saffron.browser import urls
from saffron.record.refusal import Refusal
from saffron_schema import actions as a
from saffron_schema.config import Config

# Where a call's argument has another name in the action.
_FIELDS = {
    "expectDiffers": {"value": "compareTo"},
    "expectAmount": {"value": "equals"},
    "expectEach": {"value": "each"},
    "expectResponse": {"name": "urlPattern", "value": "bodyPattern"},
    "expectDownload": {"name": "filename"},
    "expectSorted": {"value": "order"},
    "expectBefore": {"value": "later"},
    "captureText": {"name": "saveAs"},
    "press": {"value": "key"},
}
_READS_TEXT = frozenset({"captureText", "expectText", "expectDiffers", "expectAmount", "expectEach", "expectValue"})
_BY_WORDS = frozenset({"expectText", "expectTitle", "expectUrl", "expectDialog"})


async def action_for(call: c.Recordable, resolver: TargetResolver, config: Config) -> a.Action:
    kind = _kind(call)
    renamed = _FIELDS.get(kind, {})
    given = call.model_dump(by_alias=True, exclude_none=True, exclude={"ref", "target", "check", "because", "action"})
    # Some models send an empty text for each argument that they do not use.
    given = {key: value for key, value in given.items() if value != "" or key == "value"}
    fields: dict[str, Any] = {"action": kind, **{renamed.get(key, key): value for key, value in given.items()}}
    if isinstance(call, c.OnElement) and (target := await resolver.element(call, reads=kind in _READS_TEXT)):
        fields["target"] = target.to_json()
    for key in fields.keys() & {"to", "advance"}:
        fields[key] = (await resolver.named(fields[key])).to_json()
    if parts := fields.pop("ignoring", None):
        fields["ignoring"] = [(await resolver.part(each)).to_json() for each in parts]
    for key in fields.keys() & {"count", "ms", "width", "height"}:
        fields[key] = int(fields[key]) if fields[key].isdecimal() else fields[key]
    if "later" in fields:
        scope = {key: value for key, value in fields.get("target", {}).items() if key in ("within", "frame")}
        fields["later"] = {"kind": "text", "text": fields["later"], "match": "words", **scope}
    for key in ("optional", "negated", "skipRules"):
        if not fields.get(key):
            fields.pop(key, None)
    if kind == "expectUrl" and "value" in fields and fields.get("match") != "regex":
        fields["value"] = urls.relative(fields["value"], config.base_url)
    if kind in _BY_WORDS and "value" in fields:
        # Every address contains "/", and every text contains "".
        fields.setdefault("match", "exact" if fields["value"] in ("", "/") else "words")
    return _validated(fields, {new: old for old, new in renamed.items()})


def _kind(call: c.Recordable) -> str:
    match call:
        case c.Assert():
            return f"expect{call.check[0].upper()}{call.check[1:]}"
        case c.Navigate() | c.Act() | c.Arrange():
            return call.action
        case c.Wait():
            return "waitForResponse" if call.url_pattern else "wait" if call.ms else "waitFor"
    return {c.Capture: "captureText", c.Click: "click", c.Dialog: "dialog", c.Request: "request"}[type(call)]


def _validated(fields: dict[str, Any], argument_of: dict[str, str]) -> a.Action:
    kind, argument_of = fields["action"], {"target": "ref` or `target", **argument_of}
    try:
        action = a.action_from_json(fields)
    except ValidationError as error:
        fault = error.errors()[0]
        if fault["type"] == "missing" and len(fault["loc"]) == 3:
            key = str(fault["loc"][-1])
            raise Refusal(f"{kind} needs `{argument_of.get(key, key)}`", "Add it, and send the call again.") from None
        raise invalid(kind, error, fields) from None
    for key in action.model_extra or ():
        raise Refusal(f"{kind} has no use for `{argument_of.get(key, key)}`", "Leave it out, or use another kind.")
    return action
