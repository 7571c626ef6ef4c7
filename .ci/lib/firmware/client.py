"""Talks to the firmware under QEMU through the official MCP client.

mcp_python .ci/lib/firmware/client.py MODE QEMU [ARGUMENT..]

MODE is `legacy` (`initialize`) or `auto` (stateless). With MEASURE_RAM set to the address of the board's 8 KiB of
RAM, it paints that before the start and prints how many bytes were ever used.
"""

import asyncio
import os
import socket
import sys
import tempfile
from pathlib import Path
from typing import Any

from mcp import Client, MCPError, StdioServerParameters

RAM_BYTES = 8192
PAINT = b"\xa5"


def nested(depth: int) -> list[Any]:
    return [nested(depth - 1)] if depth > 1 else []


async def expect(client: Client, name: str, arguments: dict[str, Any], expected: str) -> None:
    """A result is its text, a tool's error starts with `! `, and the protocol's with `!! `."""
    try:
        result = await client.call_tool(name, arguments)
        found = ("! " if result.is_error else "") + getattr(result.content[0], "text", "")
    except MCPError as error:
        found = f"!! {error}"
    if not found.startswith(expected):
        raise AssertionError(f"{name}: expected {expected!r}, got {found!r}")


async def converse(client: Client) -> None:
    names = [tool.name for tool in (await client.list_tools()).tools]
    assert names[:4] == ["set_heater", "open_valves", "rename", "status"], names
    await expect(client, "set_heater", {"mode": "eco", "target": 21.5}, "done")
    await expect(client, "open_valves", {"valves": "[1, 7]"}, "done")
    await expect(client, "rename", {"name": "north-2"}, "north-2")

    errors = '! mode: expected one of "off", "eco", "boost", got "max"\ntarget: expected at most 35.5, got 80'
    await expect(client, "set_heater", {"mode": "max", "target": 80}, errors)
    await expect(client, "set_heater", {"mode": "eco", "target": 20.25}, "! target: expected at most 1 decimal place")
    await expect(client, "open_valves", {"valves": [1, 8]}, "! valves[1]: expected at most 7, got 8")
    await expect(client, "open_valves", {"valves": '["x\\ny"]'}, "! valves[0]: expected an integer")
    await expect(client, "open_valves", {"valves": [0] * 5}, "! valves: expected at most 4 items, got 5")
    await expect(client, "rename", {"name": "Süd"}, "! name: expected a string matching")
    await expect(client, "reboot", {}, '!! unknown tool "reboot"')
    await expect(client, "rename", {"name": "a" * 5000}, "!! the message is too large")
    await expect(client, "open_valves", {"valves": nested(40)}, "! valves[0][0]")
    await expect(client, "open_valves", {"valves": nested(150)}, "!! ")

    await expect(client, "status", {}, '{"name":"north-2","mode":"eco","target":21.5,"valves":[1,7]}')
    await expect(client, "set_heater", {"mode": "boost"}, "done")
    await expect(client, "open_valves", {"valves": [2]}, "! the pump has no power")
    if "feed" in names:
        await expect(client, "feed", {}, '{"result":1}')
        await expect(client, "feed", {}, '{"result":2}')


def quit_after(monitor: Path, command: str) -> None:
    """QEMU does not stop at the end of its input."""
    with socket.socket(socket.AF_UNIX) as connection:
        connection.connect(str(monitor))
        connection.sendall(f"{command}\nquit\n".encode())
        while connection.recv(4096):
            pass


async def main(mode: Any, qemu: str, *arguments: str) -> None:
    ram_start = os.environ.get("MEASURE_RAM")
    with tempfile.TemporaryDirectory() as folder:
        paint, monitor, dump = (Path(folder, name) for name in ["paint", "monitor", "dump"])
        options = ["-display", "none", "-serial", "stdio", "-monitor", f"unix:{monitor},server,nowait"]
        if ram_start:
            paint.write_bytes(PAINT * RAM_BYTES)
            options += ["-device", f"loader,file={paint},addr={ram_start},force-raw=on"]
        server = StdioServerParameters(command=qemu, args=[*arguments, *options])
        async with Client(server, mode=mode, read_timeout_seconds=60) as client:
            await converse(client)
            quit_after(monitor, f'pmemsave {ram_start} {RAM_BYTES} "{dump}"' if ram_start else "")
        if ram_start:
            # The stack grows down from the top. QEMU refuses to paint a firmware that has statics.
            print(len(dump.read_bytes().lstrip(PAINT)))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
