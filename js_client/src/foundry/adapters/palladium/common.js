// What the two Palladium systems share.

import { actorAt, total } from "../documents.js";

/** @import { Fields, Pools } from "../../../connection/protocol.js" */

/** @typedef {{value: number, max: number}} Bar */

export const RULESET = "dark-matter";

/** Neither sheet has a switch for a knockout attempt, so the attack's name declares it. @param {string} [name] */
export const namesKnockout = (name = "") => /\bknock[- ]?out/i.test(name);

/**
 * Keeps a player character from being asked for a reaction that the system has settled. It is left out for
 * anyone else, because a player's hit that speaks for the GM's character would wait for the GM's approval.
 * @param {string | undefined} target
 * @returns {Fields}
 */
export const noReaction = (target) => (actorAt(target)?.hasPlayerOwner ? { reaction: "none" } : {});

/** Damage Capacity is S.D.C. and Hit Points together. @param {{sdc: Bar, hp: Bar}} bars */
export const fullCapacity = ({ sdc, hp }) => total([sdc.max, hp.max]) || null;

/** @param {{sdc: Bar, hp: Bar}} bars @returns {Pools} */
export const capacityLeft = ({ sdc, hp }) => ({ dc: total([sdc.value, hp.value]) });

/**
 * Spreads a new Damage Capacity over the two bars: a loss empties S.D.C. first, and a gain fills Hit Points first.
 * @param {{sdc: Bar, hp: Bar}} bars
 * @param {Pools} pools
 * @param {number} [lowestHp] What would take Hit Points below this shows as negative S.D.C.
 * @returns {Record<string, number>} The new `sdc`, and `hp` if it changes.
 */
export function spreadCapacity(bars, { dc }, lowestHp = -Infinity) {
  if (dc === undefined) return {};
  const before = total([bars.hp.value]);
  const gain = dc - capacityLeft(bars).dc;
  const room = Math.max(before, total([bars.hp.max]));
  const hp = Math.max(Math.min(lowestHp, before), Math.min(dc, room, before + Math.max(0, gain)));
  return { sdc: dc - hp, ...(hp !== before && { hp }) };
}
