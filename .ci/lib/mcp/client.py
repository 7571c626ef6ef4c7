"""Drives a server with the official Python client, and fails unless it does what a plan says.

    mcp_python .ci/lib/mcp/client.py REVISION PLAN.json URL
    mcp_python .ci/lib/mcp/client.py REVISION PLAN.json COMMAND [ARGUMENT..]

REVISION is 2025-11-25 (`initialize`) or 2026-07-28 (stateless, found by probing). A plan is

    {"tools": [NAME, ..], "calls": [{"name": NAME, "arguments": {..}, EXPECTATION, ..}, ..]}

where `tools` is the whole list, over all its pages, and a call may expect:

    "structured": VALUE     the structured content
    "text": TEXT            the first block's text
    "blocks": [TYPE, ..]    the type of each block
    "progress": [DONE, ..]  the notifications
    "errors": [PART, ..]    an `isError` result whose text has each part; without this a call must succeed
"""

import asyncio
import json
import sys
from pathlib import Path
from typing import Any

from mcp import Client, StdioServerParameters

MODES = {"2025-11-25": "legacy", "2026-07-28": "auto"}


def expect(what: str, found: object, expected: object) -> None:
    if found != expected:
        raise AssertionError(f"{what}: expected {expected!r}, got {found!r}")


async def tool_names(client: Client) -> list[str]:
    page = await client.list_tools()
    names = [tool.name for tool in page.tools]
    while page.next_cursor is not None:
        page = await client.list_tools(cursor=page.next_cursor)
        names += [tool.name for tool in page.tools]
    return names


async def check_call(client: Client, call: dict[str, Any]) -> None:
    progress: list[float] = []

    async def record(progress_done: float, _total: float | None, _message: str | None, /) -> None:
        progress.append(progress_done)

    callback: Any = record if "progress" in call else None
    result = await client.call_tool(call["name"], call.get("arguments"), progress_callback=callback)
    text = getattr(result.content[0], "text", "")
    expect(f"{call['name']} is an error ({text})", result.is_error, "errors" in call)
    found = {
        "structured": result.structured_content,
        "text": text,
        "blocks": [block.type for block in result.content],
        "progress": progress,
        "errors": [part for part in call.get("errors", []) if part in text],
    }
    for key in call.keys() - {"name", "arguments"}:
        expect(f"{call['name']} {key} ({text})", found[key], call[key])


async def main(revision: str, plan_path: str, target: str, *arguments: str) -> None:
    plan = json.loads(Path(plan_path).read_text(encoding="utf-8-sig"))
    is_url = target.startswith("http://")
    server = target if is_url else StdioServerParameters(command=target, args=list(arguments))
    async with Client(server, mode=MODES[revision], read_timeout_seconds=30) as client:
        expect("revision", client.protocol_version, revision)
        expect("tools", await tool_names(client), plan["tools"])
        for call in plan["calls"]:
            await check_call(client, call)
    print(f"ok: Python client, {revision}, {'HTTP' if is_url else 'stdio'}, {len(plan['calls'])} calls")


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
