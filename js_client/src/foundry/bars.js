// Health bars, both ways. An actor's flag remembers what its bars read when the module last looked, so any
// difference is somebody's edit, even one made while no GM was online.
import { newId } from "../connection/index.js";
import { link } from "./link.js";
import { barChanges, readBars, writeOptions } from "./system.js";
import { MODULE } from "./text.js";

/** @import { Combatant, Pools } from "../connection/protocol.js" */

/** Stands in for the flags while they are being written. @type {Map<string, {bars: () => Pools, mark: string}>} */
const writing = new Map();

/** @type {(pools: Pools, other: Pools) => Pools} */
const differing = (pools, other) =>
  Object.fromEntries(Object.entries(pools).filter(([name, value]) => other[name] !== value));

/** @param {object} record */
const isEmpty = (record) => Object.keys(record).length === 0;

/**
 * Tells the server of bars that were edited by anyone but the module.
 * @param {Actor.Implementation} actor
 */
export function sendEdits(actor) {
  const bars = readBars(actor);
  const seen = writing.get(actor.uuid)?.bars() ?? actor.getFlag(MODULE, "bars") ?? {};
  const changed = differing(bars, seen);
  if (isEmpty(changed)) return;
  const pools = Object.fromEntries(Object.entries(changed).filter(([name]) => name in seen));
  // A tab that is cut off may see the same edit. With one id, its late copy can't wipe out the hits since.
  const mark = writing.get(actor.uuid)?.mark ?? actor.getFlag(MODULE, "mark");
  const id = `bars:${mark}:${actor.uuid}:${Object.values(pools)}`;
  if (!isEmpty(pools)) link.send({ type: "pools", id, key: actor.uuid, pools });
  write(actor, {}, { bars, pools: null }, () => bars).catch(console.error);
}

/**
 * @param {Actor.Implementation} actor
 * @param {Combatant} combatant
 */
export async function showPools(actor, combatant) {
  sendEdits(actor);
  const awaited = link.connection?.kept.some(({ type, key }) => type === "pools" && key === actor.uuid);
  if (awaited || combatant.secret) return;
  const bars = readBars(actor);
  const pools = Object.fromEntries(Object.entries(combatant.pools).filter(([name]) => name in bars));
  const written = actor.getFlag(MODULE, "pools") ?? {};
  if (isEmpty(differing(pools, bars)) || isEmpty(differing(pools, written))) return;
  const asTheyAre = () => readBars(actor);
  await write(actor, barChanges(actor, pools), { bars: pools, pools }, asTheyAre);
  // A system may keep a bar from going below 0. That is no edit.
  if (!isEmpty(differing(asTheyAre(), pools)))
    await write(actor, {}, { bars: asTheyAre(), pools }, asTheyAre);
}

/**
 * @param {Actor.Implementation} actor
 * @param {Record<string, unknown>} changes
 * @param {{bars: Pools, pools: Pools | null}} flags
 * @param {() => Pools} meanwhile
 */
async function write(actor, changes, flags, meanwhile) {
  const mark = newId();
  writing.set(actor.uuid, { bars: meanwhile, mark });
  try {
    await actor.update({ ...changes, flags: { [MODULE]: { ...flags, mark } } }, writeOptions());
  } finally {
    if (writing.get(actor.uuid)?.mark === mark) writing.delete(actor.uuid);
  }
}
