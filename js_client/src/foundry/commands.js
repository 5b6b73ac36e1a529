import { newId } from "../connection/index.js";
import { submit } from "./relay.js";
import { plainText } from "./text.js";

export function watchCommands() {
  // Only a literal false keeps Foundry from calling the line an unknown command, so this can't be async.
  Hooks.on("chatMessage", (_log, typed) => {
    const text = game.release.generation < 14 ? typed.trim() : plainText(typed);
    if (!/^\/vb(\s|$)/i.test(text)) return true;
    sendLine(text);
    return false;
  });
}

/**
 * Sends a `/vb` line with the user's selected and targeted tokens, or with `keys` as both.
 * @param {string} text
 * @param {{keys?: string[], id?: string | null}} [button]
 */
export function sendLine(text, { keys, id } = {}) {
  return submit({
    kind: "chat",
    id: id ?? newId(),
    text,
    selected: keys?.length ? keys : (canvas?.tokens?.controlled.map((token) => token.document.uuid) ?? []),
    targeted: keys?.length ? keys : ownTargets(),
    scene: keys ? null : canvas?.scene?.id,
  });
}

export function ownTargets() {
  return [...game.user.targets].map((token) => token.document.uuid);
}
