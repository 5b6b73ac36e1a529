import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settled } from "node:timers/promises";
import { inTurn } from "../../src/foundry/queue.js";

test("a write that Foundry never answers holds up the next only for a while", async ({ mock }) => {
  mock.timers.enable({ apis: ["setTimeout"] });
  const written = [];
  inTurn(() => new Promise(() => {}));
  inTurn(async () => written.push("icon"));
  await settled();
  assert.deepEqual(written, []);
  mock.timers.tick(30_000);
  await settled();
  assert.deepEqual(written, ["icon"]);
});
