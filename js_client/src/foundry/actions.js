// Turns what a user did into a request. This runs in a GM's tab, for that GM or for a player.
import { tellGm } from "./cards/post.js";
import { sendGatheredTime } from "./clock.js";
import { link } from "./link.js";
import { enlist } from "./roster.js";
import { actorOf } from "./system.js";
import { t } from "./text.js";

/**
 * @import { Draft } from "../connection/protocol.js"
 * @import { Hit } from "./adapters/adapter.js"
 * @import { PlainRoll } from "./adapters/generic.js"
 *
 * @typedef {{text: string, selected: string[], targeted: string[], scene?: string | null}} Line
 * @typedef {{id: string} & (
 *   | {kind: "hit"} & Hit
 *   | {kind: "roll"} & PlainRoll
 *   | {kind: "chat"} & Line
 *   | {kind: "answer", question: string, choice: string}
 * )} Action
 */

/**
 * @param {Action} action A player's is untrusted, so only known fields are copied from it.
 * @param {User.Implementation} user Who did it, by Foundry's word.
 */
export async function carryOut(action, user) {
  sendGatheredTime();
  const draft = draftOf(action, user);
  if (!draft) return null;
  // One attack has one id, whoever sends it. Any other id of a player's is set apart from everyone else's.
  const isAttack = action.kind === "hit" || action.kind === "roll";
  const id = isAttack ? `hit:${action.id}` : user.isGM ? action.id : `${user.id}:${action.id}`;
  return link.send({ ...draft, id, user: { id: user.id, name: user.name, gm: user.isGM } });
}

/**
 * @param {Action} action
 * @param {User.Implementation} user
 * @returns {Draft | null}
 */
function draftOf(action, user) {
  switch (action.kind) {
    case "hit":
      return Hooks.call("vttbridge.preHit", action, user) ? hitDraft(action) : null;
    case "roll": {
      const { formula, total, dice, flavor } = action.roll;
      const who = parties(action);
      return who.targets.length ? { type: "roll", ...who, formula, total, dice, flavor } : null;
    }
    case "chat":
      // The line may name anyone on the scene, and the server must see all that share a name.
      enlist(game.scenes.get(action.scene ?? "")?.tokens.map(({ uuid }) => uuid) ?? []);
      return {
        type: "chat",
        text: action.text,
        selected: keysOf(action.selected),
        targeted: keysOf(action.targeted),
      };
    case "answer":
      return { type: "answer", question: action.question, choice: action.choice };
    default:
      return null;
  }
}

/** @param {Hit & {id: string}} hit */
function hitDraft(hit) {
  const who = parties(hit);
  if (!who.targets.length) {
    tellGm(t("Note.NoTarget"), `${hit.id}:no-target`);
    return null;
  }
  const differences = Object.entries(hit.perTarget ?? {})
    .map(([uuid, fields]) => /** @type {const} */ ([actorOf(uuid)?.uuid ?? "", fields]))
    .filter(([key]) => who.targets.includes(key));
  return {
    type: "hit",
    ...who,
    attack: hit.attack,
    per_target: differences.length ? Object.fromEntries(differences) : undefined,
    dice: hit.dice && Object.fromEntries(who.targets.map((key) => [key, hit.dice])),
    partial: true,
  };
}

/** @param {{targets: string[], attacker?: string | null}} attack */
function parties({ targets, attacker }) {
  return { attacker: enlist([attacker])[0], targets: enlist(targets) };
}

/** A button may also name a combatant that has no token, such as an imported one. @param {string[]} uuids */
function keysOf(uuids) {
  return [
    ...new Set(
      uuids.flatMap((uuid) => (actorOf(uuid) ? enlist([uuid]) : link.combatant(uuid) ? [uuid] : [])),
    ),
  ];
}
