// Replays protocol/examples: the client must send exactly those frames, and understand those replies.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { next, pair } from "./peer.js";

const FOLDER = new URL("../../../protocol/examples/", import.meta.url);
const TYPEDEFS = readFileSync(new URL("../../src/connection/protocol.js", import.meta.url), "utf8");
const examples = readdirSync(FOLDER).map((name) => [
  name,
  JSON.parse(readFileSync(new URL(name, FOLDER))).exchanges,
]);

for (const [name, [greeting, ...exchanges]] of examples) {
  test(name, async (t) => {
    const { connection, accept } = await pair(t, greeting.client);
    const end = await accept(null);
    assert.deepEqual(end.hello, greeting.client);
    end.send(greeting.server);
    const [state] = await next(connection, "state");
    assert.equal(state, greeting.server.type === "welcome" ? "connected" : "refused");

    for (const { client, server } of exchanges) {
      const reply = connection.request(client);
      assert.deepEqual(await end.read(), client);
      end.send(server);
      if (server.type === "error") {
        await assert.rejects(reply, {
          code: server.code,
          message: server.message,
          suggestions: server.suggestions,
        });
        continue;
      }
      assert.deepEqual(await reply, server);
      assert.equal(connection.seq, server.seq);
      assert.deepEqual(connection.table.pending, server.pending);
      for (const each of server.combatants) assert.deepEqual(connection.table.combatants.get(each.key), each);
    }
  });
}

test("the typedefs name exactly the fields that the server sends", () => {
  const frames = examples.flatMap(([, exchanges]) => exchanges.map(({ server }) => server));
  const combatants = frames.flatMap((frame) => frame.combatants ?? []);
  const shapes = {
    Welcome: frames.filter(({ type }) => type === "welcome"),
    Combatant: combatants,
    Condition: combatants.flatMap(({ conditions }) => conditions),
    Question: frames.flatMap((frame) => frame.pending ?? []),
    Card: frames.flatMap((frame) => frame.cards ?? []),
    Clock: frames.flatMap((frame) => frame.clock ?? []),
  };
  for (const [name, [sample]] of Object.entries(shapes)) {
    const [typedef] = TYPEDEFS.split(`@typedef {object} ${name}\n`)[1].split("*/");
    const declared = [...typedef.matchAll(/@property \{.*\} (\w+)/g)].map(([, field]) => field);
    assert.deepEqual(declared.sort(), Object.keys(sample).sort(), name);
  }
});
