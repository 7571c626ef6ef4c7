"""Passes strict tools through the transforms of the official SDKs. Each line of stdin is a provider and a tool.

OpenAI's must change nothing. Anthropic's may only drop `type` beside `enum`, and move `pattern` and `default` into
the description.
"""

import copy
import json
import sys
from collections import Counter
from typing import Any

from anthropic import transform_schema
from openai.lib._pydantic import _ensure_strict_json_schema

Schema = dict[str, Any]


def openai_keeps(schema: Schema) -> bool:
    # This is `to_strict_json_schema` after it has asked a pydantic model for its schema.
    theirs = copy.deepcopy(schema)
    return bool(_ensure_strict_json_schema(theirs, path=(), root=theirs) == schema)


def after_allowed_changes(schema: Schema) -> Schema:
    node = dict(schema)
    for keyword in node.keys() & {"properties", "$defs"}:
        node[keyword] = {name: after_allowed_changes(inner) for name, inner in node[keyword].items()}
    if "items" in node:
        node["items"] = after_allowed_changes(node["items"])
    if "anyOf" in node:
        node["anyOf"] = [after_allowed_changes(branch) for branch in node["anyOf"]]
    if "enum" in node:
        del node["type"]
    moved = ", ".join(f"{keyword}: {node.pop(keyword)}" for keyword in schema if keyword in ("pattern", "default"))
    if moved:
        node["description"] = "\n\n".join(filter(None, [node.get("description"), f"{{{moved}}}"]))
    return node


def anthropic_keeps(schema: Schema) -> bool:
    return bool(transform_schema(copy.deepcopy(schema)) == after_allowed_changes(schema))


def main() -> None:
    plain: Schema = {"type": "object", "properties": {"a": {"type": "integer", "minimum": 0}}, "required": []}
    if openai_keeps(plain) or anthropic_keeps(plain):
        sys.exit("a schema that is not strict passed")
    counts: Counter[str] = Counter()
    for line in sys.stdin:
        provider, text = line.split(" ", 1)
        tool = json.loads(text)
        if provider == "openai":
            kept = openai_keeps(tool["function"]["parameters"])
        else:
            kept = anthropic_keeps(tool["input_schema"])
        if not kept:
            sys.exit(f"the {provider} SDK changes {text}")
        counts[provider] += 1
    if len(counts) != 2:
        sys.exit("a provider had no tools")
    print(f"ok: {dict(counts)}")


if __name__ == "__main__":
    main()
