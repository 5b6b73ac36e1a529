import { parsePairing } from "../connection/index.js";
import { MODULE } from "./text.js";

/** @import { Fieldset, Paths } from "./module.d.ts" */

/**
 * @param {object} wiring
 * @param {new () => foundry.applications.api.ApplicationV2} wiring.form
 * @param {() => void} wiring.onAddress The pairing code or the table has changed.
 * @param {() => void} wiring.onMapping Sheets must be read again.
 */
export function registerSettings({ form, onAddress, onMapping }) {
  game.settings.registerMenu(MODULE, "setup", {
    name: "VTTBRIDGE.Form.Title",
    label: "VTTBRIDGE.Form.Open",
    hint: "VTTBRIDGE.Form.Hint",
    icon: "fa-solid fa-plug",
    type: form,
    restricted: true,
  });
  game.settings.register(MODULE, "forward", {
    name: "VTTBRIDGE.Forward.Name",
    hint: "VTTBRIDGE.Forward.Hint",
    scope: "world",
    config: true,
    type: Boolean,
    default: true,
  });
  // Players can read world settings, so the code, which holds the token, stays in the GM's browser.
  game.settings.register(MODULE, "pairing", {
    scope: "client",
    type: String,
    default: "",
    onChange: onAddress,
  });
  game.settings.register(MODULE, "table", { scope: "world", type: String, default: "", onChange: onAddress });
  game.settings.register(MODULE, "paths", { scope: "world", type: Object, default: {}, onChange: onMapping });
  game.settings.register(MODULE, "fieldset", {
    scope: "world",
    type: Object,
    default: {},
    onChange: onMapping,
  });
  game.settings.register(MODULE, "epoch", { scope: "world", type: String, default: "" });
  game.settings.register(MODULE, "notice", { scope: "world", type: String, default: "" });
}

/** Where this browser connects, or null until a code is pasted. */
export function address() {
  const pairing = parsePairing(game.settings.get(MODULE, "pairing"));
  return pairing && { ...pairing, table: game.settings.get(MODULE, "table") || pairing.table || "default" };
}

/** @returns {Paths} */
export function paths() {
  return { stats: {}, bars: {}, ...game.settings.get(MODULE, "paths") };
}

/** The ruleset's stats and pools, kept in the world for when the server is away. Null before first pairing. */
export function fieldset() {
  const stored = /** @type {Fieldset} */ (game.settings.get(MODULE, "fieldset"));
  return stored.ruleset ? stored : null;
}

export function isForwarding() {
  return game.settings.get(MODULE, "forward") && fieldset() !== null;
}
