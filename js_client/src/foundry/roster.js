// Tells the server who the actors are, from their sheets and tokens.
import { sendEdits } from "./bars.js";
import { link } from "./link.js";
import { fieldset } from "./settings.js";
import { actorOf, readBars, readStats } from "./system.js";
import { MODULE } from "./text.js";

/** The latest report of each actor. @type {Map<string, string>} */
const reported = new Map();

export function watchSheets() {
  link.on("welcome", () => reported.clear());
  link.onWriter(reportAll);
  link.on("update", ({ removed, ruleset }) => {
    for (const key of removed ?? []) reported.delete(key);
    if (ruleset) reported.clear();
  });
  link.on("error", (_error, { type, key }) => {
    if (type === "combatant" && !link.combatant(String(key))) reported.delete(String(key));
  });
  Hooks.on("updateActor", (actor, _changes, options) => void (MODULE in options || sheetChanged(actor)));
  Hooks.on("updateToken", (token, changes) => {
    if ("actorLink" in changes || "actorId" in changes) forget(token.uuid);
    if (["name", "hidden", "disposition"].some((field) => field in changes)) sheetChanged(token.actor);
  });
  Hooks.on("createItem", (item) => sheetChanged(item.parent));
  Hooks.on("updateItem", (item) => sheetChanged(item.parent));
  Hooks.on("deleteItem", (item) => sheetChanged(item.parent));
  Hooks.on("deleteToken", ({ uuid }) => forget(uuid));
  Hooks.on("deleteScene", ({ uuid }) => forget(uuid));
  Hooks.on("deleteActor", ({ uuid }) => forget(uuid));
}

/** Reads the sheet of everyone at the table again. */
function reportAll() {
  for (const key of link.connection?.table.combatants.keys() ?? []) sheetChanged(actorOf(key));
}

/**
 * Brings the server up to date on these tokens or actors, ahead of a request that names them.
 * @param {unknown[]} uuids
 * @returns {string[]} The keys of those that can take part.
 */
export function enlist(uuids) {
  const actors = new Set(uuids.flatMap((uuid) => actorOf(uuid) ?? []));
  return [...actors].filter(report).map((actor) => actor.uuid);
}

/** @param {Actor.Implementation | null} actor */
function sheetChanged(actor) {
  if (!actor || !link.acting) return;
  const known = link.combatant(actor.uuid) || reported.has(actor.uuid);
  if (known || (!link.connected && actor.getFlag(MODULE, "bars"))) report(actor);
}

/** @param {Actor.Implementation} actor */
function report(actor) {
  const stats = readStats(actor);
  if (!stats) return false;
  // Just after a change of ruleset, sheets are still read in the old one's words.
  const outdated = link.connected && fieldset() && fieldset()?.ruleset !== link.connection?.table.ruleset;
  const sheet = { key: actor.uuid, ...identity(actor), stats: outdated ? {} : stats };
  if (reported.get(actor.uuid) !== JSON.stringify(sheet)) {
    reported.set(actor.uuid, JSON.stringify(sheet));
    link.send({ type: "combatant", ...sheet, pools: outdated ? {} : readBars(actor), from_sheet: true });
  }
  if (link.acting) sendEdits(actor);
  return true;
}

/** @param {Actor.Implementation} actor */
function identity(actor) {
  const players = game.users.filter((user) => !user.isGM && actor.testUserPermission(user, "OWNER"));
  const pc = players.length > 0;
  const tokens = actor.token ? [actor.token] : linkedTokens(actor);
  const unseen = tokens.every(
    (token) => token.hidden || token.disposition === CONST.TOKEN_DISPOSITIONS.SECRET,
  );
  return {
    // Players know anyone else by the token's name, which may be a disguise.
    name: (pc && !actor.token ? actor.name : tokens[0]?.name) || actor.name,
    pc,
    secret: !pc && tokens.length > 0 && unseen,
    owners: players.map(({ id }) => id),
  };
}

/**
 * Foundry's `getDependentTokens` also lists the passing copies that it makes, as for a drag, and those stay visible.
 * @param {Actor.Implementation} actor
 */
function linkedTokens({ id }) {
  return game.scenes.contents.flatMap(({ tokens }) =>
    tokens.filter((token) => token.actorLink && token.actorId === id),
  );
}

/** @param {string} uuid A deleted document or a relinked token. The unlinked actors within it are gone. */
function forget(uuid) {
  const keys = new Set([...(link.connection?.table.combatants.keys() ?? []), ...reported.keys()]);
  const targets = [...keys].filter((key) => key === uuid || key.startsWith(`${uuid}.`));
  if (link.acting && targets.length) link.send({ type: "remove", targets });
}
