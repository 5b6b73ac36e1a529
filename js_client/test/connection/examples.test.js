// Replays protocol/examples: the client must send each frame as it stands, and make sense of each answer.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { next, pair } from "./peer.js";

const FOLDER = new URL("../../../protocol/examples/", import.meta.url);

const withBytes = (name, value) =>
  name === "content" ? new Uint8Array(Buffer.from(value, "base64")) : value;

for (const file of readdirSync(FOLDER)) {
  const [joining, ...exchanges] = JSON.parse(
    readFileSync(new URL(file, FOLDER), "utf8"),
    withBytes,
  ).exchanges;

  test(`the example ${file}`, async (t) => {
    const { token, table, ruleset, writer } = joining.client;
    const { connection, accept } = await pair(t, { token, table, ruleset, writer });
    const end = await accept(null);
    assert.deepEqual(end.hello, joining.client);
    end.send(joining.server);
    const [state] = await next(connection, "state");
    assert.equal(state, joining.server.type === "welcome" ? "connected" : "refused");

    for (const { client, server } of exchanges) {
      const answered = connection.request(client);
      assert.deepEqual(await end.read(), client);
      end.send(server);
      if (server.type === "error") {
        await assert.rejects(answered, { code: server.code, message: server.message });
        continue;
      }
      assert.deepEqual(await answered, server);
      assert.equal(connection.seq, server.seq);
      assert.deepEqual(connection.table.pending, server.pending);
      for (const each of server.combatants) assert.deepEqual(connection.table.combatants.get(each.key), each);
      for (const key of server.removed ?? []) assert.ok(!connection.table.combatants.has(key));
    }
  });
}
