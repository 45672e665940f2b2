"""A loopback Messages API. It plays a script, and answers 400 to what the real one would not take."""

import json
import re

import jsonschema

from tests.agent.refs import with_refs
from tests.harness.pages import Answer

KEY = "sk-dummy-key"
FIELDS = {"model", "max_tokens", "messages", "system", "tools", "cache_control", "metadata"}
USAGE = {"input_tokens": 100, "output_tokens": 20, "cache_read_input_tokens": 1000, "cache_creation_input_tokens": 400}


def error(status, kind, message):
    body = {"type": "error", "error": {"type": kind, "message": message}}
    return Answer(body, status, headers={"retry-after-ms": "1"})


def says(text, stop_reason="end_turn", calls=()):
    return {"text": text, "stop_reason": stop_reason, "calls": calls}


class MessagesApi:
    """A turn is a list of (tool, arguments), the result of `says`, an `Answer`, or a function that gives one."""

    def __init__(self, site):
        self.turns, self.requests, self.rejected = [], [], []
        self._histories = []
        site["/v1/messages"] = self._answer

    @property
    def results(self):
        """Those in the last request."""
        blocks = (block for message in self.requests[-1]["messages"] for block in _blocks(message))
        return [block for block in blocks if block["type"] == "tool_result"]

    def _answer(self, asked):
        if (asked.headers.get("x-api-key") or asked.headers.get("authorization", "").removeprefix("Bearer ")) != KEY:
            return error(401, "authentication_error", "invalid key")
        request = json.loads(asked.body)
        self.requests.append(request)
        try:
            self._validate(request)
            turn = self.turns.pop(0)
            turn = turn(request) if callable(turn) else turn
            return turn if isinstance(turn, Answer) else self._message(request, turn)
        except (AssertionError, IndexError, jsonschema.SchemaError) as fault:
            self.rejected.append(repr(fault))
            return error(400, "invalid_request_error", repr(fault))

    def _message(self, request, turn):
        turn = turn if isinstance(turn, dict) else says("", "tool_use", turn)
        seen = [text for message in request["messages"] for text in texts(message)]
        number = len(self.requests)
        content = [{"type": "thinking", "thinking": "Hm.", "signature": f"signed-{number}"}]
        content += [{"type": "text", "text": turn["text"]}] if turn["text"] else []
        content += [
            {"type": "tool_use", "id": f"toolu_{number}_{at}", "name": name, "input": with_refs(arguments, seen)}
            for at, (name, arguments) in enumerate(turn["calls"])
        ]
        self._histories.append([*request["messages"], {"role": "assistant", "content": content}])
        head = {"id": f"msg_{number}", "type": "message", "role": "assistant", "model": request["model"]}
        return head | {"content": content, "stop_reason": turn["stop_reason"], "stop_sequence": None, "usage": USAGE}

    def _validate(self, request):
        assert request.keys() <= FIELDS, "unknown field"
        assert json.dumps(request).count('"cache_control"') <= 4, "too many cache marks"
        names = [tool["name"] for tool in request["tools"]]
        assert len(set(names)) == len(names), "tool names must be unique"
        for tool in request["tools"]:
            assert re.fullmatch(r"[\w-]{1,64}", tool["name"], re.ASCII), "bad tool name"
            schema = tool["input_schema"]
            jsonschema.Draft202012Validator.check_schema(schema)
            assert schema["type"] == "object", "input_schema must be an object"
            assert not schema.keys() & {"oneOf", "anyOf", "allOf"}, "no union at the top level"
        messages = request["messages"]
        assert messages[0]["role"] == "user", "the user speaks first"
        assert messages[-1]["role"] == "user" or self._histories[-1] == messages, "no prefill"
        for before, message in zip([{"content": []}, *messages], [*messages, {"content": []}], strict=True):
            uses = [block["id"] for block in _blocks(before) if block["type"] == "tool_use"]
            results = [block.get("tool_use_id") for block in _blocks(message)]
            assert results[: len(uses)] == uses, "a tool_use without its tool_result"
            assert not any(results[len(uses) :]), "a tool_result without its tool_use"
        for message in messages:
            assert message["content"], "empty content"
            assert all(text.strip() for text in texts(message)), "empty text"
        last = max((at for at, message in enumerate(messages) if message["role"] == "assistant"), default=-1)
        assert last < 0 or messages[: last + 1] in self._histories, "the history before a thinking block was edited"


def _blocks(message):
    content = message["content"]
    return [{"type": "text", "text": content}] if isinstance(content, str) else content


def texts(message):
    for block in _blocks(message):
        if block["type"] == "text":
            yield block["text"]
        elif block["type"] == "tool_result":
            yield from texts(block)
