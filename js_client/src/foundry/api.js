// What macros and other modules may call. docs/foundry.md describes it.
import { sendHit } from "./attacks.js";
import { sendLine } from "./commands.js";
import { link } from "./link.js";
import { actorOf } from "./system.js";

/**
 * @import { Fields, Rolls } from "../connection/protocol.js"
 * @typedef {string | {uuid: string} | {document: {uuid: string}}} Who A token, an actor, or the UUID of one.
 */

/** @param {Who} who */
function uuidOf(who) {
  return typeof who === "string" ? who : "uuid" in who ? who.uuid : who.document.uuid;
}

export const api = Object.freeze({
  /** @param {{targets?: Iterable<Who>, attacker?: Who, attack: Fields, dice?: Rolls, id?: string}} hit */
  hit({ targets = game.user.targets, attacker, attack, dice, id }) {
    return sendHit({
      id,
      targets: [...targets].map(uuidOf),
      attacker: attacker && uuidOf(attacker),
      attack,
      dice,
    });
  },

  /** @param {string} line With or without `/vb`. */
  command(line) {
    return sendLine(`/vb ${line.trim().replace(/^\/vb(\s+|$)/i, "")}`);
  },

  /** @param {Who} who */
  combatant(who) {
    return structuredClone(link.combatant(actorOf(uuidOf(who))?.uuid ?? "")) ?? null;
  },

  get connected() {
    return link.connected;
  },
});
