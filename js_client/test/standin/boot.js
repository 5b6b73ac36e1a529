// A strict stand-in for Foundry's client, v13 or v14, written from the community's type definitions. It models
// what the module uses and fails on anything else. Open /game?user=ID.
import { byUuid, collection, connect, isIdle, load, receive, send } from "./database.js";
import * as documents from "./documents.js";
import { Hooks } from "./hooks.js";
import {
  ApplicationV2,
  drawMessage,
  instances,
  loadedDice,
  processMessage,
  showTokenHud,
  ui,
} from "./interface.js";
import { menus, settings } from "./settings.js";
import { escapeHTML, fault, flattenObject, getProperty, randomID, strict } from "./utils.js";

const MODULE_URL = "/data/modules/vttbridge/";
const CORE_STATUSES = { dead: "skull", unconscious: "unconscious", stun: "daze", prone: "falling" };

const userId = new URLSearchParams(location.search).get("user");
const { world, manifest, records, online, listen } = await connect(userId);
const words = await (await fetch(MODULE_URL + manifest.languages[0].path)).json();
const channels = [];

const localize = (key) => getProperty(words, key) ?? fault(`${key} is not in the language file`);
const format = (key, data = {}) =>
  localize(key).replace(/{(\w+)}/g, (_, name) => data[name] ?? fault(`${key} lacks ${name}`));
const { TokenDocument: Token, ...others } = documents;
const classes = Object.entries({ Token, ...others }).map(([type, documentClass]) => [
  type,
  { documentClass },
]);

function fromUuidSync(uuid) {
  const [, token] = uuid.match(/^(Scene\.\w+\.Token\.\w+)\.Actor\./) ?? [];
  if (byUuid.get(token)?.actorLink)
    throw new Error("Actor is not a valid embedded Document within the Token Document");
  return byUuid.get(uuid) ?? null;
}

Object.assign(globalThis, documents, {
  Hooks,
  ui,
  fromUuidSync,
  fromUuid: async (uuid) => fromUuidSync(uuid),
  CONST: strict("CONST", { TOKEN_DISPOSITIONS: { SECRET: -2, HOSTILE: -1, NEUTRAL: 0, FRIENDLY: 1 } }),
  CONFIG: strict("CONFIG", {
    ...Object.fromEntries(classes),
    time: { roundTime: 0 },
    statusEffects: Object.entries(CORE_STATUSES).map(([id, icon]) => ({
      id,
      name: id,
      img: `icons/svg/${icon}.svg`,
    })),
  }),
  foundry: strict("foundry", {
    utils: strict("foundry.utils", { escapeHTML, flattenObject, getProperty, randomID }),
    applications: strict("foundry.applications", { instances, api: strict("api", { ApplicationV2 }) }),
  }),
  canvas: strict("canvas", { scene: null, tokens: strict("canvas.tokens", { controlled: [] }) }),
  game: strict("game", {
    ready: false,
    user: null,
    release: { generation: world.generation },
    world: strict("game.world", { id: world.id }),
    system: strict("game.system", { id: world.system }),
    modules: new Map([[manifest.id, { version: manifest.version, active: true }]]),
    settings,
    i18n: strict("game.i18n", { localize, format }),
    actors: collection("Actor"),
    scenes: collection("Scene"),
    combats: collection("Combat"),
    messages: collection("ChatMessage"),
    users: collection("User", null, {
      get activeGM() {
        return game.users.find((user) => user.isGM && user.active) ?? null;
      },
    }),
    socket: strict("game.socket", {
      on: (channel, listener) => channels.push({ channel, listener }),
      emit: (channel, data) => send({ action: "emit", channel, data }),
    }),
    time: strict("game.time", {
      worldTime: 0,
      advance: (seconds) => settings.set("core", "time", game.time.worldTime + seconds),
    }),
  }),
});

settings.register("core", "time", {
  scope: "world",
  default: 0,
  onChange(time) {
    const delta = time - game.time.worldTime;
    game.time.worldTime = time;
    Hooks.callAll("updateWorldTime", time, delta, {}, userId);
    if (world.generation >= 14 && game.user.isActiveGM) expireEffects();
  },
});

/** v14 suppresses an effect whose time is up, and leaves it on the actor. */
function expireEffects() {
  for (const effect of [...byUuid.values()].filter((each) => each instanceof ActiveEffect)) {
    const { value, expired } = effect.duration;
    if (value === null || expired || effect.start.time + value > game.time.worldTime) continue;
    effect.update({ "duration.expired": true }).catch(() => {}); // It may be deleted meanwhile.
  }
}

function dispatch(message) {
  if (message.action === "emit") {
    for (const { channel, listener } of channels)
      if (channel === message.channel) listener(message.data, message.userId);
  } else if (message.action === "presence") {
    game.users.get(message.userId).active = message.active;
    Hooks.callAll("userConnected", game.users.get(message.userId), message.active);
    ui.players.render();
  } else {
    receive(message);
  }
}

const token = (id) => game.scenes.contents.flatMap((scene) => scene.tokens.get(id) ?? [])[0];
const showsIcon = (effect) => effect.isTemporary || (world.generation >= 14 && effect.showIcon === 2);

/** What a test does in place of a user's mouse. */
globalThis.standin = {
  token,
  menus,
  isIdle,
  loadedDice,
  type: processMessage,
  select: (ids) => (canvas.tokens.controlled = ids.map((id) => token(id).object)),
  target: (ids) => (game.user.targets = new Set(ids.map((id) => token(id).object))),
  hud: (id) => showTokenHud(token(id)),
  icons: (id) =>
    token(id)
      .actor.appliedEffects.filter(showsIcon)
      .flatMap((effect) => [...effect.statuses])
      .sort(),
  everything: () => JSON.stringify([...byUuid.values()].map((each) => each._source)),
};

for (const style of manifest.styles) {
  document.head.append(
    Object.assign(document.createElement("link"), { rel: "stylesheet", href: MODULE_URL + style }),
  );
}
await import("/data/system.js");
for (const script of manifest.esmodules) await import(MODULE_URL + script);
Hooks.callAll("init");
records.forEach(load);
game.user = game.users.get(userId);
for (const id of online) game.users.get(id).active = true;
game.time.worldTime = settings.get("core", "time");
canvas.scene = game.scenes.contents[0];
Hooks.callAll("setup");
game.messages.contents.forEach(drawMessage);
ui.players.render();
game.ready = true;
Hooks.callAll("ready");
listen(dispatch);
