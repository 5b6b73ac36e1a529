import assert from "node:assert/strict";
import { test } from "node:test";
import { parsePairing } from "../../src/connection/index.js";

const LOCAL = {
  pageUrl: "http://127.0.0.1:30300/",
  socketUrl: "ws://127.0.0.1:30300/ws",
  token: "a-B_c",
  table: null,
};

for (const pasted of [
  "http://127.0.0.1:30300/#token=a-B_c",
  "\u00a0 http://127.0.0.1:30300/#token=a-B_c\r\n",
  "“http://127.0.0.1:30300#token=a-B_c”",
  "Manifest: http://127.0.0.1:30300/module.json\nPairing code: http://127.0.0.1:30300/#token=a-B_c",
]) {
  test(`reads ${JSON.stringify(pasted)}`, () => assert.deepEqual(parsePairing(pasted), LOCAL));
}

test("https means wss, under a proxy's path, with a table", () => {
  assert.deepEqual(parsePairing("https://games.example/vb#token=t%2B1&table=friday%20night"), {
    pageUrl: "https://games.example/vb/",
    socketUrl: "wss://games.example/vb/ws",
    token: "t+1",
    table: "friday night",
  });
});

for (const pasted of [
  "",
  "a-B_c",
  "http://127.0.0.1:30300/module.json",
  "http://127.0.0.1/#token=",
  "http://[#token=a",
]) {
  test(`refuses ${JSON.stringify(pasted)}`, () => assert.equal(parsePairing(pasted), null));
}
