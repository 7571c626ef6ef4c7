// @ts-check
// Loads the module and uses its tools: node host.mjs TOOLS.wasm [WITH_EXTRACT.wasm]
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";

/**
 * Instantiates a module with no imports, and returns a function that passes texts to one of its exports.
 * @param {string} path
 * @returns {Promise<(name: string, ...texts: string[]) => { ok: boolean, text: string }>}
 */
async function load(path) {
  const { exports } = await WebAssembly.instantiate(await WebAssembly.compile(new Uint8Array(await readFile(path))));
  const memory = /** @type {WebAssembly.Memory} */ (exports.memory);
  const functions = /** @type {Record<string, (...lengths: number[]) => number>} */ (exports);
  return (name, ...texts) => {
    const input = new TextEncoder().encode(texts.join("")).subarray(0, functions.capacity());
    new Uint8Array(memory.buffer, functions.input()).set(input);
    const length = functions[name](...texts.map((text) => Buffer.byteLength(text)));
    const output = new Uint8Array(memory.buffer, functions.output(), Math.abs(length));
    return { ok: length >= 0, text: new TextDecoder().decode(output) };
  };
}

const [toolsPath, extractPath] = process.argv.slice(2);
const tools = await load(toolsPath);

/** @type {{ function: { name: string } }[]} */
const listed = JSON.parse(tools("list").text);
assert.deepEqual(listed.map((tool) => tool.function.name), ["split_bill", "count"]);

const bill = '{"cents": 10000, "people": "3"}';
assert.deepEqual(tools("check", "split_bill", bill), { ok: true, text: "" });
assert.deepEqual(tools("call", "split_bill", bill), { ok: true, text: '{"each":3333,"left_over":1}' });
assert.deepEqual(tools("call", "count", JSON.stringify({ text: 'un "été"\nchaud' })), { ok: true, text: "2" });

const errors = "people: expected at least 1, got 0\ncents: missing required key";
assert.deepEqual(tools("check", "split_bill", '{"people": 0}'), { ok: false, text: errors });
assert.deepEqual(tools("call", "split_bill", '{"people": 0}'), { ok: false, text: errors });
assert.match(tools("call", "add", "{}").text, /^unknown tool "add"/);
assert.match(tools("call", "count", `{"text":${"[".repeat(10_000)}`).text, /nested too deeply/);
assert.match(tools("call", "count", " ".repeat(20_000)).text, /too long/);
console.log("listed, checked and called the tools");

if (extractPath) {
  const withExtract = await load(extractPath);
  const reply = "Here is the bill:\n```json\n{cents: 4250, 'people': 4,}\n```";
  assert.deepEqual(withExtract("extract", reply), { ok: true, text: '{"cents":4250,"people":4}' });
  assert.equal(withExtract("extract", '{"cents": 4250, "peo').ok, false);
  console.log("extracted a value from a reply");
}
