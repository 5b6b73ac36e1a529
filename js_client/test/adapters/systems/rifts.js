import * as fixture from "../fixtures/rifts.js";
import { onButton, post, subtract, tokenOf } from "./common.js";

onButton("[data-action='apply-damage']", ({ flags: { rifts } }) =>
  subtract(tokenOf(rifts.targetTokenId).actor, "system.resources.sdc.value", rifts.amount),
);

/** `rolled` is the damage before any roll with punch. */
async function attack({ by, at, weaponId, rolled, shown = {}, flags }) {
  const who = fixture.parties(tokenOf(by), tokenOf(at), weaponId);
  if (shown.knockoutStunTriggered) {
    await tokenOf(at).actor.createEmbeddedDocuments("ActiveEffect", [fixture.knockoutEffect()]);
  }
  await post(by, fixture.attackCard(who, shown));
  const roll = shown.reactionDamageMultiplier ? fixture.halvedRoll(rolled) : { total: rolled };
  await post(by, { ...fixture.damageCard(who, roll.total, flags), rolls: [roll] });
}

globalThis.system = { attack };
