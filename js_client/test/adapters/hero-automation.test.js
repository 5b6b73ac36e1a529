import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";

import { hero } from "../../src/foundry/adapters/hero/index.js";
import { heroActor } from "./fixtures/hero.js";
import { World } from "./world.js";

const REST = { system: { characteristics: { stun: { value: 30 }, end: { value: 30 } } } };

let world, actor, combat, reached;
beforeEach(() => {
  reached = [];
  class SystemActor {
    statuses = new Set(["knockedOut"]);
    async TakeRecovery() {
      reached.push("recovery");
    }
    async update() {
      reached.push("update");
    }
    async toggleStatusEffect(status) {
      reached.push(status);
    }
  }
  class SystemCombat {
    async _grantKoPhaseRecoveries() {
      reached.push("sweep");
    }
    async _onPhaseEnd(combatant) {
      await combatant.actor.toggleStatusEffect("stunned", { active: false });
    }
  }
  world = new World(hero, { classes: { actor: SystemActor, combat: SystemCombat } });
  actor = world.token(heroActor("Kane")).actor;
  actor.effects = [{ flags: { vttbridge: { kind: "stunned" } } }];
  combat = Object.assign(new SystemCombat(), { combatants: [{ actor }] });
});

async function runAutomation() {
  await actor.TakeRecovery({ asAction: false });
  await combat._grantKoPhaseRecoveries([12]);
  await actor.toggleStatusEffect("knockedOut", { active: true, changed: {} });
  await combat._onPhaseEnd({ actor });
  world.call("updateWorldTime");
  await actor.update(REST);
}

test("the system's free Recoveries, knockouts and end of Stunned are held back", async () => {
  await runAutomation();
  assert.deepEqual(reached, []);
});

for (const [name, arrange] of [
  ["while nothing is forwarded", () => (world.active = false)],
  ["for an actor that the table does not have", () => (actor.untracked = true)],
]) {
  test(`they all run ${name}`, async () => {
    arrange();
    await runAutomation();
    assert.deepEqual(reached, ["recovery", "sweep", "knockedOut", "stunned", "update"]);
  });
}

test("what a person does by hand goes through", async () => {
  await actor.update(REST);
  world.call("updateWorldTime");
  await actor.update({ "system.characteristics.stun.value": 30 });
  await actor.update(REST, { render: true });
  await actor.TakeRecovery({ asAction: true });
  await actor.toggleStatusEffect("stunned", { active: false, overlay: false });
  assert.deepEqual(reached, ["update", "update", "update", "recovery", "stunned"]);
});

test("a Stunned that the system gave is still ended by the system", async () => {
  actor.effects = [{ flags: {} }];
  await combat._onPhaseEnd({ actor });
  assert.deepEqual(reached, ["stunned"]);
});
