// For the scripts that play a game system inside the stand-in for Foundry. Each does the things that could
// make damage land twice, at the moments when the real system does.

export function addStatuses(...ids) {
  CONFIG.statusEffects.push(...ids.map((id) => ({ id, name: id, img: `systems/icons/${id}.svg` })));
}

/** Listens on each button itself, as the systems do. */
export function onButton(selector, handler) {
  Hooks.on("renderChatMessageHTML", (message, html) => {
    for (const button of html.querySelectorAll(selector))
      button.addEventListener("click", () => handler(message));
  });
}

export const tokenOf = (id) => globalThis.standin.token(id);

export function post(tokenId, card) {
  const { parent, id, actorId, name } = tokenOf(tokenId);
  return ChatMessage.create({
    ...card,
    speaker: { scene: parent.id, token: id, actor: actorId, alias: name },
  });
}

export function subtract(actor, path, amount) {
  return actor.update({ [path]: foundry.utils.getProperty(actor, path) - amount });
}
