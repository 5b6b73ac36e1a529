// Finds the attacks among new chat messages.
import { newId } from "../connection/index.js";
import { carryOut } from "./actions.js";
import { readRolls } from "./adapters/generic.js";
import { tellGm } from "./cards/post.js";
import { ownTargets } from "./commands.js";
import { link } from "./link.js";
import { anotherGmIsOnline, submit, warnUnsent } from "./relay.js";
import { isForwarding } from "./settings.js";
import { adapter, systemAdapter } from "./system.js";
import { MODULE, t, warn } from "./text.js";

/**
 * @import { Action } from "./actions.js"
 * @import { Hit, MessageContext } from "./adapters/adapter.js"
 */

// Every GM tab sends each attack under the same id, in case the acting one is just closing. That one gets a
// head start, because it alone sends the bars and the time that come first.
const HEAD_START_MS = 1500;

export function watchAttacks() {
  Hooks.on("preCreateChatMessage", (message) => {
    // Only the roller's own browser is sure of its targets.
    const targets = ownTargets();
    if (targets.length && !message.getFlag(MODULE, "posting"))
      message.updateSource({ flags: { [MODULE]: { targets } } });
  });
  Hooks.on("createChatMessage", (message, _options, userId) => {
    const user = game.users.get(userId);
    if (!user || !isForwarding() || message.getFlag(MODULE, "posting")) return;
    if (link.connection) return forward(attacksIn(message), user);
    const concerned = (user.isSelf || game.user.isGM) && !anotherGmIsOnline();
    if (!concerned || !attacksIn(message).length) return;
    warnUnsent();
    // The roller could not know that this GM is unpaired. The card stays the system's to apply.
    if (game.user.isGM && isActive()) message.update({ flags: { [MODULE]: { unsent: true } } });
  });
  systemAdapter()?.install?.({
    forward: sendHit,
    isActive,
    tracks: ({ uuid }) => Boolean(link.combatant(uuid)),
    tell: (key, data) => warn(t(key, data)),
  });
}

/** Whether the system's adapter is in charge of damage now. */
export function isActive() {
  return isForwarding() && Boolean(game.users.activeGM) && adapter() === systemAdapter();
}

/** @param {Hit} hit */
export function sendHit(hit) {
  return submit({ ...hit, kind: "hit", id: hit.id ?? newId() });
}

/**
 * @param {Action[]} attacks
 * @param {User.Implementation} user
 */
function forward(attacks, user) {
  if (!attacks.length) return;
  const sendAll = () => attacks.forEach((attack) => carryOut(attack, user));
  if (link.connected && !link.writer) setTimeout(sendAll, HEAD_START_MS);
  else sendAll();
}

/**
 * @param {ChatMessage.Implementation} message
 * @returns {Action[]}
 */
function attacksIn(message) {
  const stamped = message.getFlag(MODULE, "targets");
  const { scene, token, actor } = message.speaker;
  /** @type {MessageContext} */
  const context = {
    targets: Array.isArray(stamped) ? stamped : [],
    speaker: scene && token ? `Scene.${scene}.Token.${token}` : actor ? `Actor.${actor}` : null,
    tell: (key, data) => void (link.acting && tellGm(t(key, data))),
  };
  const hits = adapter().readMessage?.(message, context);
  if (hits)
    return hits.map((hit, place) => ({ ...hit, kind: "hit", id: hit.id ?? `${message.id}:${place}` }));
  return readRolls(message, context).map((roll) => ({ ...roll, kind: "roll" }));
}
