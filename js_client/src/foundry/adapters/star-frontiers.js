// Star Frontiers (star-frontiers), read at 0.1.2. Its cards are HTML alone, and it applies no damage.

import { damageCards } from "./damage-cards.js";
import {
  actorAt,
  cardOf,
  isOfType,
  itemsOf,
  messagesBefore,
  systemOf,
  targetsOf,
  total,
  whole,
} from "./documents.js";

/** @import { Fields } from "../../connection/protocol.js" */
/** @import { Adapter } from "./adapter.js" */
/** @import { Left, Taken } from "./damage-cards.js" */
/** @import { SystemData } from "./documents.js" */

/** The ruleset's kind for each type of weapon, and the screen that the ruleset sets against it. */
const WEAPONS = new Map([
  ["projectile", { kind: "ballistic", screen: "inertia" }],
  ["gyrojet", { kind: "ballistic", screen: "inertia" }],
  ["melee", { kind: "melee", screen: "inertia" }],
  ["grenade", { kind: "explosion", screen: "inertia" }],
  ["beam", { kind: "beam", screen: "albedo" }],
]);

/** @param {Actor.Implementation} actor */
const isCreature = (actor) => isOfType(actor, ["creature"]);

/** @param {Actor.Implementation} actor */
const staminaPath = (actor) => (isCreature(actor) ? "system.abilities.sta" : "system.stamina");

/** @param {Actor.Implementation} actor */
const staminaOf = (actor) => (isCreature(actor) ? systemOf(actor).abilities.sta : systemOf(actor).stamina);

/** The sheet holds the id of the item that is worn. @param {Actor.Implementation} actor @param {"suit" | "screen"} slot */
const worn = (actor, slot) => itemsOf(actor).find(({ id }) => id === systemOf(actor).defenses?.[slot]);

/** @param {Actor.Implementation} actor */
function activeScreen(actor) {
  const screen = worn(actor, "screen")?.system;
  return screen?.active && ["inertia", "albedo"].includes(screen.screenType) ? screen.screenType : null;
}

/** The points that a suit takes off a blow, where it is that kind of suit. @param {SystemData} suit */
function flatPoints(suit) {
  /** @type {SystemData[]} */
  const reductions = suit?.system.reductions ?? [];
  const flat = reductions.find(
    ({ mode, damageType }) => mode === "flat" && ["", "inertia"].includes(damageType),
  );
  return whole(flat?.amount) || null;
}

/** @param {Actor.Implementation} actor @returns {Fields | null} */
function readStats(actor) {
  if (!isOfType(actor, ["character", "npc", "creature"])) return null;
  const { abilities, defense } = systemOf(actor);
  return {
    sta: whole(staminaOf(actor).max),
    dex: whole(abilities.dex.value),
    rs: whole(abilities.rs?.value),
    screen: activeScreen(actor),
    armor: isCreature(actor) ? whole(defense.armorPoints) || null : flatPoints(worn(actor, "suit")),
  };
}

/** @param {Actor.Implementation} actor @returns {string[]} */
function uncounted(actor) {
  const [suit, screen] = [worn(actor, "suit"), worn(actor, "screen")];
  const switchedOff =
    screen && !screen.system.active && ["inertia", "albedo"].includes(screen.system.screenType);
  return [suit && !flatPoints(suit) && suit.name, switchedOff && screen.name].filter(Boolean);
}

/** @param {ChatMessage.Implementation} message @returns {string | undefined} */
function speakerOf({ speaker }) {
  const token = game.scenes?.get(speaker.scene ?? "")?.tokens.get(speaker.token ?? "");
  return (token ?? game.actors?.get(speaker.actor ?? ""))?.uuid;
}

/** @param {Element | null | undefined} element */
const textOf = (element) => element?.textContent?.trim();

/** The latest attack with this weapon. @param {ChatMessage.Implementation} damageCard @param {SystemData} weapon */
function attackBehind(damageCard, weapon) {
  for (const message of messagesBefore(damageCard)) {
    if (!message.content.includes("weapon-attack-card")) continue;
    const card = cardOf(message);
    if (card.querySelector("[data-item-uuid]")?.getAttribute("data-item-uuid") !== weapon.uuid) continue;
    // The system offers Roll Damage after a miss too.
    return { message, missed: Boolean(card.querySelector(".check-roll-card__outcome--failure")) };
  }
  return undefined;
}

/** The defenses that the system names against a weapon as it is set now. @param {SystemData} weapon @returns {string[]} */
function defensesAgainst({ mechanics, activeModeKey, damageType }) {
  /** @type {SystemData[]} */
  const modes = mechanics?.modes ?? [];
  const listed = [...((modes.find(({ key }) => key === activeModeKey) ?? modes[0])?.defenseTypes ?? [])];
  return listed.length ? listed : [damageType].filter(Boolean);
}

/** @param {ChatMessage.Implementation} message @returns {Taken | Left | null} */
function readCard(message) {
  if (!message.content.includes("check-roll-card")) return null;
  const card = cardOf(message);
  // Ability checks, skills and initiative share this card. Only damage has the row with its formula.
  const formulaLabel = game.i18n?.localize("STARFRONTIERS.Weapon.DamageFormulaLabel");
  const labels = [...card.querySelectorAll(".check-roll-card__label")].map(textOf);
  const damage = whole(textOf(card.querySelector(".dice-total")));
  if (!labels.includes(formulaLabel) || damage === null) return null;

  const attacker = speakerOf(message);
  const actor = actorAt(attacker);
  const title = textOf(card.querySelector("h3"));
  const weapon = (actor ? itemsOf(actor) : []).find(({ type, name }) => {
    const names = { name: actor?.name ?? "", weapon: name };
    return type === "weapon" && title === game.i18n?.format("STARFRONTIERS.Weapon.DamageTitle", names).trim();
  });
  const known = WEAPONS.get(weapon?.system.weaponType);
  const attack = weapon && attackBehind(message, weapon);
  const aimedAt = targetsOf(message).length ? targetsOf(message) : targetsOf(attack?.message);

  // A sonic beam passes an albedo screen, which the ruleset would let stop it.
  const defenses = weapon ? defensesAgainst(weapon.system) : [];
  const unusual = known && defenses.length > 0 && !defenses.includes(known.screen);
  const screened = aimedAt.map(actorAt).some((target) => target && worn(target, "screen")?.system.active);
  if (unusual && screened && !attack?.missed) return { left: "OtherScreen" };

  return {
    targets: attack?.missed ? [] : aimedAt,
    missed: attack?.missed,
    attacker,
    attack: { damage: Math.max(0, damage), ...(known && { kind: known.kind }) },
  };
}

/** @type {Adapter} */
export const starFrontiers = {
  id: "star-frontiers",
  ruleset: "star-frontiers",
  ...damageCards({ readCard, readStats, uncounted: { names: uncounted, note: "StarFrontiers", once: true } }),
  readBars: (actor) => ({ sta: total([staminaOf(actor).value]) }),
  writeBars: (actor, { sta }) => (sta === undefined ? {} : { [`${staminaPath(actor)}.value`]: sta }),
  notice: "VTTBRIDGE.Adapter.Policy.StarFrontiers",
};
