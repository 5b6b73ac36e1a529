// The system runs its own Recoveries and knockouts, some of them whatever its Automation setting says.
// It offers no hook, and changes statuses before `preUpdateActor` could refuse, so its methods are wrapped.

import { flagsOf } from "../documents.js";
import { isCharacter } from "./sheet.js";

/** @import { AdapterHost } from "../adapter.js" */
/** @import { SystemData } from "../documents.js" */

const SET_BY_BARS = ["knockedOut", "prone", "dead"];

// The system works through every actor after world time moves; this is ample for a large world.
const REST_WINDOW_MS = 10_000;

/**
 * Puts `around` in front of a method. A release of the system that lacks the method is left alone.
 * @param {{prototype: SystemData}} documentClass
 * @param {string} name
 * @param {(self: SystemData, original: () => unknown, ...args: SystemData[]) => unknown} around
 */
function wrap({ prototype }, name, around) {
  const original = prototype[name];
  if (typeof original !== "function") return;
  prototype[name] = function (/** @type {unknown[]} */ ...args) {
    return around(this, () => original.apply(this, args), ...args);
  };
}

/**
 * The out-of-combat Recovery is private to the system. It is known by its write: STUN and END alone, nested,
 * with no options. A token's bar writes a dotted path, and a sheet passes options.
 * @param {SystemData} data
 * @param {unknown} options
 */
function isRest(data, options) {
  const { system: { characteristics, ...otherData } = {}, ...others } = data ?? {};
  if (options || !characteristics || Object.keys({ ...others, ...otherData }).length) return false;
  return Object.keys(characteristics).every((name) => name === "stun" || name === "end");
}

/** @param {Actor.Implementation} actor */
const stunnedByUs = (actor) =>
  actor.effects.some((effect) => flagsOf(effect, "vttbridge").kind === "stunned");

/** @param {AdapterHost} host */
export function holdBackAutomation(host) {
  /** @param {Actor.Implementation} actor */
  const ours = (actor) => host.isActive() && isCharacter(actor) && host.tracks(actor);
  const actors = CONFIG.Actor.documentClass;
  const combats = CONFIG.Combat.documentClass;
  const endingPhase = new WeakSet();
  let timeMovedAt = -Infinity;

  // A Recovery taken as an action is the player's own choice, and reaches the server as a changed bar.
  wrap(actors, "TakeRecovery", async (actor, original, options) =>
    ours(actor) && !options?.asAction ? "" : original(),
  );

  wrap(combats, "_grantKoPhaseRecoveries", async (combat, original) => {
    const out = [...combat.combatants].filter(({ actor }) => actor?.statuses.has("knockedOut"));
    return out.every(({ actor }) => ours(actor)) ? undefined : original();
  });

  Hooks.on("updateWorldTime", () => {
    timeMovedAt = Date.now();
  });
  wrap(actors, "update", async (actor, original, data, options) => {
    const resting = Date.now() - timeMovedAt < REST_WINDOW_MS && isRest(data, options);
    return resting && ours(actor) ? undefined : original();
  });

  wrap(combats, "_onPhaseEnd", async (_combat, original, combatant) => {
    const actor = combatant?.actor;
    if (actor) endingPhase.add(actor);
    try {
      return await original();
    } finally {
      endingPhase.delete(actor);
    }
  });

  wrap(actors, "toggleStatusEffect", async (actor, original, status, options) => {
    // Only the system's reaction to a changed bar passes `changed`.
    const fromBars = options?.changed && SET_BY_BARS.includes(status);
    const fromTracker = status === "stunned" && endingPhase.has(actor) && stunnedByUs(actor);
    return (fromBars || fromTracker) && ours(actor) ? undefined : original();
  });
}
