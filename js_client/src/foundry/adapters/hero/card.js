// A HERO System damage card as a `shadows-angelus` attack.

import { cardOf, flagsOf, total, whole } from "../documents.js";

/** @import { Fields, Rolls } from "../../../connection/protocol.js" */
/** @import { Left, Taken } from "../damage-cards.js" */
/** @import { SystemData } from "../documents.js" */

export const SYSTEM = "hero6efoundryvttv2";
export const APPLY_BUTTON = "button.apply-damage";

const OTHER_DEFENSE = ["NND", "AVAD", "AVLD", "PENETRATING"];

/** The system's dice roller, which is stored now as JSON text and now as an object. @param {SystemData} stored */
const rollerFrom = (stored) => (typeof stored === "string" ? JSON.parse(stored) : stored);

/** One term a die or a number. @param {SystemData} roller @returns {SystemData[]} */
const termsOf = (roller) => roller?._termsCluster ?? [];

/** What the dice of one kind showed. @param {SystemData} roller @param {string} qualifier @returns {number[]} */
function facesOf(roller, qualifier) {
  const terms = termsOf(roller).filter((term) => term.baseMetadata.qualifier === qualifier);
  return terms.map((term) => term.baseMetadata.originalValue);
}

/** @param {ChatMessage.Implementation} message */
export function rollerText(message) {
  if (!message.content.includes("apply-damage")) return null;
  return cardOf(message).querySelector(APPLY_BUTTON)?.getAttribute("data-roller") ?? null;
}

/**
 * The dice themselves where the ruleset's notation can name them, so that a 3 to hit can maximise them.
 * Otherwise the system's totals.
 * @param {SystemData} roller
 * @returns {{attack: Fields, dice?: Rolls}}
 */
function readDamage(roller) {
  const kind = roller._type;
  const terms = termsOf(roller);
  const full = facesOf(roller, "full dice");
  const half = facesOf(roller, "half dice");
  const pips = facesOf(roller, "number");
  const multiplierRoller = roller._killingStunMultiplierHeroRoller;
  const multiplier = facesOf(multiplierRoller, "full dice less 1 min 1");

  const plainDice =
    full.length + half.length > 0 &&
    full.length + half.length + pips.length === terms.length &&
    half.length <= 1 &&
    total(pips) <= 1 &&
    terms.every((term) => term.base >= 0);
  const plainMultiplier =
    kind === "normal" ||
    (multiplier.length === 1 &&
      termsOf(multiplierRoller).length === 1 &&
      !roller._killingAdditionalStunMultiplier);

  if (plainDice && plainMultiplier && !roller._standardEffect && !roller._noBody) {
    const damage = `${full.length || ""}${half.length ? "½" : ""}d6${total(pips) ? "+1" : ""}`;
    const dice = { damage: [...full, ...half], ...(kind === "killing" && { multiplier: multiplier[0] }) };
    return { attack: { kind, damage }, dice };
  }
  const rolled = Math.max(0, total(terms.map((term) => term.base)));
  const derived = Math.max(0, total(terms.map((term) => term.calculated)));
  return {
    attack: kind === "normal" ? { kind, stun: rolled, body: derived } : { kind, stun: derived, body: rolled },
  };
}

/** The Advantages and Adders of the attack and of the weapon or power behind it. @param {SystemData} stored */
function modifiersOf(stored) {
  const items = [stored.maWeaponItem, stored.__baseAttackItem, stored.item].filter(Boolean);
  return /** @type {SystemData[]} */ (
    items.flatMap(({ system }) => [...(system.MODIFIER ?? []), ...(system.ADDER ?? [])])
  );
}

/** The system has no Piercing, so a sheet holds it as a custom Adder. @param {SystemData[]} modifiers */
function readPiercing(modifiers) {
  /** @type {Fields} */
  const fields = {};
  for (const { XMLID, ALIAS, LEVELS } of modifiers) {
    if (XMLID === "ARMORPIERCING") {
      fields.armor_piercing ??= whole(LEVELS) || 1;
    } else if (/piercing/i.test(ALIAS) && !/armou?r/i.test(ALIAS)) {
      const field = /normal|non-?resistant/i.test(ALIAS) ? "normal_piercing" : "piercing";
      fields[field] ??= total([ALIAS.match(/\d+/) ?? LEVELS]);
    }
  }
  return fields;
}

/** @param {SystemData} flags @param {SystemData} roller @param {SystemData[]} modifiers */
function reasonToLeave(flags, roller, modifiers) {
  const ordinary = ["PD", "ED"].includes(flags.itemAttackDefenseVs);
  if (!ordinary || modifiers.some(({ XMLID }) => OTHER_DEFENSE.includes(XMLID))) return "OtherDefense";
  if (String(flags.targetEntangle) === "true") return "Entangle";
  if (roller._useHitLocation) return "HitLocation";
  if (flags.targetData.some((/** @type {SystemData} */ target) => target.explosion)) return "Explosion";
  return null;
}

/** @param {ChatMessage.Implementation} message @returns {Taken | Left | null} */
export function readCard(message) {
  // The to-hit card has the same flags, and no Apply button.
  const flags = flagsOf(message, SYSTEM);
  const roller = flags.targetData && rollerFrom(rollerText(message));
  if (!["normal", "killing"].includes(roller?._type)) return null;

  const stored = JSON.parse(flags.itemJsonStr);
  const modifiers = modifiersOf(stored);
  const left = reasonToLeave(flags, roller, modifiers);
  if (left) return { left };

  /** @type {SystemData[]} */
  const aimedAt = flags.targetData.filter((/** @type {SystemData} */ target) => target.uuid);
  const struck = aimedAt.filter((target) => /^(auto )?hit$/i.test(target.result.hit));
  /** @type {Record<string, Fields>} */
  const perTarget = {};
  for (const target of struck) {
    // Autofire lists a target once a shot, with the dice on the first.
    const faces = facesOf(rollerFrom(target.roller), "full dice");
    if (faces.length === 3) perTarget[target.uuid] ??= { to_hit: faces };
  }

  const { attack, dice } = readDamage(roller);
  return {
    targets: [...new Set(struck.map((target) => target.uuid))],
    missed: aimedAt.length > 0,
    attacker: flags.attackerTokenUuid ?? flags.actorUuid,
    attack: {
      ...attack,
      vs: flags.itemAttackDefenseVs.toLowerCase(),
      ...readPiercing(modifiers),
      ...(stored.item.type === "martialart" && { martial: true }),
      ...(struck.some((target) => target.aoeAlwaysHit) && { area: true }),
    },
    ...(dice && { dice }),
    perTarget,
  };
}
