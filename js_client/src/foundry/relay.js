// Players have no connection. What they type or click goes over Foundry's socket to the GM's acting tab.
import { carryOut } from "./actions.js";
import { link } from "./link.js";
import { MODULE, t, warn } from "./text.js";

/** @import { Action } from "./actions.js" */

const CHANNEL = `module.${MODULE}`;
const RECEIPT_MS = 8000;

/** Timers that warn of no receipt, by the action's id. @type {Map<string, ReturnType<typeof setTimeout>>} */
const unconfirmed = new Map();

export function openRelay() {
  game.socket.on(CHANNEL, (/** @type {any} */ data, /** @type {string} */ senderId) => {
    const sender = game.users.get(senderId);
    if (sender && isAction(data?.action) && link.acting) {
      carryOut(data.action, sender);
      game.socket.emit(CHANNEL, { receipt: data.action.id, to: senderId, kept: !link.connected });
    } else if (sender?.isGM && data?.discard) {
      link.connection?.discard();
    } else if (sender?.isGM && data?.to === game.user.id && unconfirmed.has(data.receipt)) {
      clearTimeout(unconfirmed.get(data.receipt));
      unconfirmed.delete(data.receipt);
      if (data.kept) warn(t("Warn.Kept"));
    }
  });
}

/**
 * Does something as this browser's user.
 * @param {Action} action
 * @returns {Promise<import("../connection/protocol.js").Update | null>} The reply, in a paired GM's tab.
 */
export async function submit(action) {
  if (link.connection) {
    if (!link.connected) warn(t("Warn.Kept"));
    return carryOut(action, game.user);
  }
  if (!anotherGmIsOnline()) {
    warnUnsent();
    return null;
  }
  clearTimeout(unconfirmed.get(action.id));
  unconfirmed.set(
    action.id,
    setTimeout(() => warn(t("Warn.NoReceipt")), RECEIPT_MS),
  );
  game.socket.emit(CHANNEL, { action });
  return null;
}

/** Every GM tab keeps its own copy of an attack, so all of them must give it up. */
export function discardEverywhere() {
  link.connection?.discard();
  game.socket.emit(CHANNEL, { discard: true });
}

export function anotherGmIsOnline() {
  return game.users.some((user) => user.isGM && user.active && !user.isSelf);
}

export function warnUnsent() {
  warn(t(game.user.isGM ? "Problem.unpaired" : "Warn.NoGm"));
}

/**
 * Checks what the module itself reads. The server checks the rest.
 * @param {any} action
 * @returns {action is Action}
 */
function isAction(action) {
  if (typeof action?.id !== "string") return false;
  if (action.kind === "chat") return Array.isArray(action.selected) && Array.isArray(action.targeted);
  return action.kind === "hit" ? Array.isArray(action.targets) : action.kind === "answer";
}
