// The parts of Foundry's interface that the module touches, under Foundry's own class names.
import { Hooks } from "./hooks.js";
import { escapeHTML, fault, strict } from "./utils.js";

const $ = (selector) => document.querySelector(selector);

function fromHTML(html) {
  const template = Object.assign(document.createElement("template"), { innerHTML: html });
  return template.content.firstElementChild;
}

/** Content is taken as HTML and is not cleaned, so that any name left unescaped shows itself. */
export function drawMessage(message) {
  if (!message.visible) return;
  const html = fromHTML(`<li class="chat-message message" data-message-id="${message.id}">
    <header class="message-header">${escapeHTML(message.speaker.alias || message.author.name)}</header>
    <div class="message-content">${message.flavor} ${message.content}</div></li>`);
  html.classList.toggle("whisper", message.whisper.length > 0);
  Hooks.callAll("renderChatMessageHTML", message, html, {});
  const old = $(`[data-message-id="${message.id}"]`);
  if (old) old.replaceWith(html);
  else $(".chat-log").append(html);
}

Hooks.on("createChatMessage", drawMessage);
Hooks.on("updateChatMessage", drawMessage);
Hooks.on("deleteChatMessage", ({ id }) => $(`[data-message-id="${id}"]`)?.remove());

/** The faces that the next dice will show. */
export const loadedDice = [];

function roll(formula) {
  const dice = [...formula.matchAll(/(\d*)d(\d+)/g)].map(([, count, faces]) => ({
    faces: Number(faces),
    values: Array.from({ length: count || 1 }, () => loadedDice.shift() ?? fault("no loaded die is left")),
  }));
  const numbers = [...formula.matchAll(/[+-]\s*\d+\b/g)].map(([term]) => Number(term.replace(/\s/g, "")));
  const total = [...dice.flatMap(({ values }) => values), ...numbers].reduce((sum, term) => sum + term);
  return { formula, total, dice };
}

/** What pressing Enter in the chat box does. v14's editor hands over HTML. */
export async function processMessage(typed) {
  const html = `<p>${escapeHTML(typed).replaceAll("  ", " &nbsp;")}</p>`;
  const speaker = ChatMessage.getSpeaker();
  const passed = game.release.generation < 14 ? typed : html;
  if (!Hooks.call("chatMessage", ui.chat, passed, { user: game.user.id, speaker })) return;
  const [, formula, flavor = ""] = typed.match(/^\/r ([^#]+)(?:#(.*))?$/) ?? [];
  if (formula) {
    const rolled = roll(formula.trim());
    await ChatMessage.create({ speaker, flavor: flavor.trim(), content: `${rolled.total}`, rolls: [rolled] });
  } else if (typed.startsWith("/")) {
    notify("warning")(`${escapeHTML(typed.split(" ")[0])} is not a valid chat message command.`);
  } else {
    await ChatMessage.create({ speaker, content: html });
  }
}

const notify = (type) => (html) =>
  $("#notifications").append(fromHTML(`<li class="notification ${type}">${html}</li>`));

export const ui = strict("ui", {
  chat: strict("ui.chat", {}),
  notifications: strict("ui.notifications", { info: notify("info"), warn: notify("warning"), error: fault }),
  players: strict("ui.players", {
    render() {
      const online = game.users.filter((user) => user.active);
      $("#players-active").textContent = online.map((user) => user.name).join(", ");
      Hooks.callAll("renderPlayers", ui.players, $("#players"), {}, {});
    },
  }),
});

export function showTokenHud(token) {
  Hooks.callAll("renderTokenHUD", strict("TokenHUD", { document: token }), $("#token-hud"), {}, {});
}

export const instances = new Map();

export class ApplicationV2 {
  element = null;

  async render({ force = false } = {}) {
    const { id, window: frame, position } = this.constructor.DEFAULT_OPTIONS;
    if (!this.element && !force) return this;
    const result = await this._renderHTML({}, {});
    if (!this.element) {
      this.element = fromHTML(`<div class="application" id="${id}" style="width: ${position.width}px">
        <header class="window-header">${game.i18n.localize(frame.title)}<button data-action="close">Close</button></header>
        <section class="window-content"></section></div>`);
      this.element.querySelector("[data-action=close]").onclick = () => this.close();
      document.body.append(this.element);
      instances.set(id, this);
    }
    this._replaceHTML(result, this.element.querySelector(".window-content"), {});
    return this;
  }

  close() {
    instances.delete(this.element.id);
    this.element.remove();
    this.element = null;
    this._onClose?.({});
  }
}
