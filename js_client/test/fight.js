// Plays one knockout attempt with the real client, and prints the target after each request.
// tests/foundry/test_client.py runs it against the real server. Usage: node fight.js PAIRING_CODE
import { WebSocket } from "ws";
import { Connection, parsePairing } from "../src/connection/index.js";

const connection = new Connection({ ...parsePairing(process.argv[2]), ruleset: "dark-matter", WebSocket });
const round = (number, dice) => ({ type: "clock", combat: { id: "fight", round: number }, dice });
connection.start();

for (const request of [
  { type: "combatant", key: "guard", name: "Guard", stats: { ps: 12, pe: 12, dc: 20 } },
  { type: "combatant", key: "rex", name: "Rex", stats: { ps: 24, pe: 14, dc: 40 } },
  round(1),
  {
    type: "hit",
    attacker: "rex",
    targets: ["guard"],
    attack: { damage: "1d6", knockout: true },
    dice: { guard: { damage: 4, save: 22 } },
  },
  round(2, { guard: { recovery: 31 } }),
  round(3, { guard: { recovery: 30 } }),
]) {
  await connection.request(request);
  console.log(JSON.stringify(connection.table.combatants.get("guard")));
}
connection.stop();
