import assert from "node:assert/strict";
import { test } from "node:test";
import { diagnose } from "../../src/foundry/diagnosis.js";

const LOCAL = "http://127.0.0.1:30300/";
const HOSTED = "https://foundry.example/game";
const down = () => Promise.reject(new TypeError("Failed to fetch"));
const health = (body) => async () => Response.json(body);

const CASES = [
  ["an HTTPS page and a remote ws://", "http://games.example/", HOSTED, down, "granted", "insecure"],
  ["an HTTPS page may reach loopback", LOCAL, HOSTED, down, "granted", "unreachable"],
  ["so may it by name", "http://localhost:30300/", HOSTED, down, "prompt", "unreachable"],
  ["the local-network permission", LOCAL, HOSTED, down, "denied", "permission"],
  [
    "a local Foundry needs no permission",
    LOCAL,
    "http://localhost:30000/game",
    down,
    "denied",
    "unreachable",
  ],
  [
    "a proxy with nothing behind it",
    LOCAL,
    HOSTED,
    async () => new Response("", { status: 502 }),
    "",
    "unreachable",
  ],
  ["another program on the port", LOCAL, HOSTED, async () => new Response("<html>"), "", "stranger"],
  ["another protocol", LOCAL, HOSTED, health({ name: "vttbridge", protocol: 2 }), "", "bad_protocol"],
  [
    "HTTP works and the socket does not",
    LOCAL,
    HOSTED,
    health({ name: "vttbridge", protocol: 1 }),
    "",
    "blocked",
  ],
];

for (const [name, server, page, fetch, state, expected] of CASES) {
  test(name, async (t) => {
    t.mock.method(globalThis, "fetch", fetch);
    const value = { permissions: { query: async () => ({ state }) } };
    Object.defineProperty(globalThis, "navigator", { value, configurable: true });
    assert.equal(await diagnose(server, page), expected);
  });
}
