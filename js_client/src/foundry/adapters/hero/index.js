// HERO System (hero6efoundryvttv2), read at 4.3.17.

import { damageCards } from "../damage-cards.js";
import { holdBackAutomation } from "./automation.js";
import { APPLY_BUTTON, SYSTEM, readCard, rollerText } from "./card.js";
import { readBars, readStats, uncounted, writeBars } from "./sheet.js";

/** @import { Adapter } from "../adapter.js" */

const cards = damageCards({
  readCard,
  readStats,
  uncounted: { names: uncounted, note: "Hero" },
  applyButtons: { [APPLY_BUTTON]: {} },
  // The system can show a copy of a damage card in a dialog.
  messageOf: (button) =>
    game.messages?.contents.findLast((each) => rollerText(each) === button.dataset.roller),
});

/** @type {Adapter} */
export const hero = {
  id: SYSTEM,
  ruleset: "shadows-angelus",
  ...cards,
  readBars,
  writeBars,
  statuses: { stunned: ["stunned"], unconscious: ["knockedOut"], dying: ["bleeding"] },
  writeOptions: { hideChatMessage: true },
  notice: "VTTBRIDGE.Adapter.Policy.Hero",

  install(host) {
    cards.install(host);
    holdBackAutomation(host);
  },

  readCombat(combat) {
    // `turns` is sorted afresh for each Segment, those with a Phase in it first.
    const begun = combat.turns.slice(0, (combat.turn ?? -1) + 1);
    return {
      segment: Reflect.get(combat, "segment"),
      acted: begun.flatMap(({ actor }) => (actor ? [actor.uuid] : [])),
    };
  },
};
