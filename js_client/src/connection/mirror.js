/** @import { Clock, Combatant, Fields, Question, Update, Welcome } from "./protocol.js" */

/** The table as the server last described it. */
export class Mirror {
  name = "";
  ruleset = "";
  /** @type {Fields} */
  options = {};
  /** @type {Clock | null} */
  clock = null;
  /** @type {Map<string, Combatant>} */
  combatants = new Map();
  /** @type {Question[]} */
  pending = [];

  /** @param {Welcome | Update} frame */
  apply(frame) {
    if (frame.type === "welcome") {
      this.name = frame.table;
      this.combatants.clear();
    } else {
      for (const key of frame.removed ?? []) this.combatants.delete(key);
    }
    for (const combatant of frame.combatants ?? []) this.combatants.set(combatant.key, combatant);
    this.ruleset = frame.ruleset ?? this.ruleset;
    this.options = frame.options ?? this.options;
    this.clock = frame.clock ?? this.clock;
    this.pending = frame.pending ?? this.pending;
  }
}
