// @ts-check
// Drives a server with an official TypeScript client, and fails unless it does what a plan says.
//
//     mcp_typescript PACKAGE REVISION PLAN.json (URL | COMMAND [ARGUMENT..])
//
// PACKAGE is `client` (2.x) or `sdk` (1.x, which has no stateless revision). client.py describes the rest.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

/** @typedef {{name: string, arguments?: Record<string, unknown>, progress?: number[], errors?: string[]}} Call */
/** @typedef {{onprogress?: (notification: {progress: number}) => void}} Options */
/**
 * @typedef {object} Connection
 * @property {string | undefined} revision
 * @property {(params: {cursor?: string}) => Promise<{tools: {name: string}[], nextCursor?: string}>} list
 * @property {(params: Call, options: Options) => Promise<any>} call
 * @property {() => Promise<void>} close
 */

const [packageName, revision, planPath, command, ...args] = process.argv.slice(2);
const url = command.startsWith("http://") ? new URL(command) : undefined;
const info = { name: "check", version: "1.0.0" };

/** @returns {Promise<Connection>} */
async function connectClient() {
  const { Client, StreamableHTTPClientTransport } = await import("@modelcontextprotocol/client");
  const { StdioClientTransport } = await import("@modelcontextprotocol/client/stdio");
  const client = new Client(info, revision === "2026-07-28" ? { versionNegotiation: { mode: "auto" } } : {});
  await client.connect(url ? new StreamableHTTPClientTransport(url) : new StdioClientTransport({ command, args }));
  return {
    revision: client.getNegotiatedProtocolVersion(),
    list: (params) => client.listTools(params),
    call: (params, options) => client.callTool(params, options),
    close: () => client.close(),
  };
}

/** @returns {Promise<Connection>} */
async function connectSdk() {
  const { Client } = await import("@modelcontextprotocol/sdk/client/index.js");
  const { StdioClientTransport } = await import("@modelcontextprotocol/sdk/client/stdio.js");
  const { StreamableHTTPClientTransport } = await import("@modelcontextprotocol/sdk/client/streamableHttp.js");
  /** @type {import("@modelcontextprotocol/sdk/shared/transport.js").Transport} */
  const transport = url ? new StreamableHTTPClientTransport(url) : new StdioClientTransport({ command, args });
  // Only the transport is told which revision was agreed.
  const tell = transport.setProtocolVersion?.bind(transport);
  /** @type {string | undefined} */
  let agreed;
  transport.setProtocolVersion = (version) => {
    agreed = version;
    tell?.(version);
  };
  const client = new Client(info);
  await client.connect(transport);
  return {
    revision: agreed,
    list: (params) => client.listTools(params),
    call: (params, options) => client.callTool(params, undefined, options),
    close: () => client.close(),
  };
}

/**
 * @param {Connection} connection
 * @param {Call} call
 */
async function checkCall(connection, { name, arguments: values, ...expected }) {
  /** @type {number[]} */
  const progress = [];
  /** @type {Options} */
  const options = expected.progress ? { onprogress: (notification) => progress.push(notification.progress) } : {};
  const result = await connection.call({ name, arguments: values }, options);
  const text = result.content[0].text ?? "";
  assert.equal(result.isError ?? false, "errors" in expected, `${name}: ${text}`);
  /** @type {Record<string, unknown>} */
  const found = {
    structured: result.structuredContent,
    text,
    blocks: result.content.map((/** @type {{type: string}} */ block) => block.type),
    progress,
    errors: expected.errors?.filter((part) => text.includes(part)),
  };
  assert.deepEqual(Object.fromEntries(Object.keys(expected).map((key) => [key, found[key]])), expected);
}

/** @type {{tools: string[], calls: Call[]}} */
const plan = JSON.parse(readFileSync(planPath, "utf8"));
const connection = await (packageName === "sdk" ? connectSdk() : connectClient());
assert.equal(connection.revision, revision);
const pages = [await connection.list({})];
for (let cursor; (cursor = pages[pages.length - 1].nextCursor) !== undefined; ) {
  pages.push(await connection.list({ cursor }));
}
assert.deepEqual(pages.flatMap((page) => page.tools.map((tool) => tool.name)), plan.tools);
for (const call of plan.calls) {
  await checkCall(connection, call);
}
await connection.close();
console.log(`ok: TypeScript ${packageName}, ${revision}, ${url ? "HTTP" : "stdio"}, ${plan.calls.length} calls`);
