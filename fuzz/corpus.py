"""Writes starting inputs for each target under corpus/, and a dictionary of the words that they look for."""

import hashlib
import json
import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent
DATA = Path(os.environ["TOOLSCHEMA_TEST_DATA"])

CALLS: list[Any] = [
    {"name": "Ada", "email": "a@example.com", "admin": True},
    {key: 1 for key in "abcdefghijkl"} | {"seats": 2, "wide": 3, "small": 0.05, "step": 0.5, "price": 1.05, "offset": -1},
    {"short": "ab", "code": "BOS-1", "listed": "a", "date": "2024-02-29", "time": "10:00:00Z", "span": "P1DT2H"},
    {"short": "ab", "link": "http://a.b/c?d#e", "host": "a.b", "letter": "é", "v4": "1.2.3.4", "ip": "::1", "type": "kelvin"},
    {"ratings": [1], "tags": ["a"], "triple": [1, 2, 3], "pair": ["a", "celsius"], "sorted": [1, 2], "hashed": ["AB"]},
    {"counts": {"a": 1}, "by_code": {"AB": [True]}, "by_unit": {"kelvin": 1}},
    {"external": ["Stop", {"Jump": [1, 2]}, {"Go": {"to": "AB"}}], "untagged": [1, "a", {"from": 1, "to": None}, None]},
    {"kind": "resize", "newWidth": 1, "id": 1, "page": 2},
    {"query": "q", "name": "n", "email": "a@b.c", "cursor": None},
    {"t": "Pair", "c": '[true, "a"]'},
    {"dryRun": True, "pauses": [1], "other": {"a": [1]}},
    {"title": None, "unit": "celsius"},
    {"value": 1, "children": [{"value": 2}], "owner": {"next": {}}},
    {"from": {"street": "a"}, "to": {"street": "b"}},
    {"id": "123e4567-e89b-12d3-a456-426614174000", "at": "2024-01-01T00:00:00+01:00", "amount": 1.5, "label": "a", "readings": [1]},
    {"any": [{"a": 1.5}], "object": {}, "small": {"a": 1}},
    [[1], [[2]]],
]
DELTAS: list[Any] = [
    {"content": "a"},
    {"content": [{"type": "text", "text": " "}]},
    {"tool_calls": [{"index": 0, "id": "", "function": {"name": "a", "arguments": "{}"}}]},
    {"tool_calls": [{"id": "x", "function": {"name": "b", "arguments": {}}}]},
]
META = {"io.modelcontextprotocol/protocolVersion": "2026-07-28", "io.modelcontextprotocol/clientCapabilities": {}}
REQUESTS: list[tuple[str, dict[str, Any]]] = [
    ("initialize", {"protocolVersion": "2025-03-26", "capabilities": {}, "clientInfo": {"name": "a", "version": "1"}}),
    ("server/discover", {"_meta": META}),
    ("tools/list", {"cursor": "1"}),
    ("tools/call", {"name": "echo", "arguments": {"text": "a\n", "extra": [1]}, "_meta": META}),
    ("tools/call", {"name": "text", "arguments": {"text": "a", "times": "2"}}),
    ("ping", {}),
]


def write(target: str, inputs: Iterable[str | bytes]) -> None:
    folder = HERE / "corpus" / target
    folder.mkdir(parents=True, exist_ok=True)
    for text in inputs:
        data = text.encode(errors="replace") if isinstance(text, str) else text
        (folder / hashlib.sha1(data).hexdigest()).write_bytes(data)


def main() -> None:
    suite = (DATA / "json-schema-test-suite/tests/draft2020-12").rglob("*.json")
    cases = [(group["schema"], test["data"]) for file in suite for group in json.loads(file.read_text()) for test in group["tests"]]
    replies = [json.loads(line)["reply"] for line in (DATA / "replies/cases.jsonl").read_text().splitlines()]
    order = '{"name": "a", "count": "2", "size": "small", "parts": [{name: \'b\', rush: True,}]}'

    write("reader", (file.read_bytes()[:2048] for file in (DATA / "json-test-suite/test_parsing").iterdir()))
    write("decode", map(json.dumps, CALLS))
    write("pattern", (f"{schema['pattern']}\n{data}" for schema, data in cases if isinstance(schema, dict) and "pattern" in schema))
    write("validator", (f"{json.dumps(schema)}\n{json.dumps(data)}" for schema, data in cases))
    write("extract", [*replies, *(re.sub(r"\{.*\}", lambda _: order, reply, flags=re.DOTALL) for reply in replies)])
    events = [file.read_bytes().split(b"\n\n") for file in (DATA / "wire").glob("*.response.*")]
    write("stream", (b"\n\n".join(parts[:count] + parts[count:][-3:]) for parts in events for count in (1, 2, 3)))
    chunks = [f"data: {json.dumps({'choices': [{'delta': delta, 'finish_reason': 'stop'}]})}\n\n" for delta in DELTAS]
    write("stream", (first + second for first in chunks for second in chunks))
    write("mcp", (json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}) for method, params in REQUESTS))

    sources = [*HERE.parent.glob("core/src/**/*.rs"), *HERE.parent.glob("alloc-ext/src/**/*.rs")]
    words = {word for source in sources for word in re.findall(r'"([\w$<>/.-]{3,40})"', source.read_text(), re.ASCII)}
    words |= set(re.findall(r'"(\w+)":', json.dumps(CALLS), re.ASCII))
    (HERE / "corpus/words").write_text("".join(f'"{word}"\n' for word in sorted(words)))


if __name__ == "__main__":
    main()
