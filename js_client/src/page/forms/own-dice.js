/** Boxes for dice that were rolled on the table, one group for each target. */

import { html, liveList } from "../ui/dom.js";
import { fieldSet } from "./fields.js";

/** @import { Session } from "../session.js" */

/** @param {Session} session */
export function ownDice(session) {
  /** @type {Map<string, () => Record<string, unknown>>} */
  const readers = new Map();
  const element = html("div", { class: "own-dice" });

  /** @param {{key: string, name: string}} target */
  function group({ key, name }) {
    const fields = session.description.rolls.map((roll) => ({
      name: `roll-${roll.name}`,
      label: roll.dice && !roll.label.includes(roll.dice) ? `${roll.label} (${roll.dice})` : roll.label,
      type: roll.faces ? "numbers" : "number",
      min: 0,
    }));
    const set = fieldSet(fields, {});
    readers.set(key, () => {
      const given = Object.entries(set.read());
      return Object.fromEntries(given.map(([field, value]) => [field.slice("roll-".length), value]));
    });
    return html("fieldset", {}, html("legend", {}, name), set.element);
  }

  const draw = liveList(element, ({ key }) => key, group);
  const follow = () => draw(session.targeted().map(({ key, name }) => ({ key, name })));
  session.on(["choice", "combatants"], follow);

  return {
    element,
    /** The `dice` of a request. */
    read: () => Object.fromEntries([...session.targets].map((key) => [key, readers.get(key)?.() ?? {}])),
    /** Dice serve one hit. Left in a folded box, they would decide the next one unseen. */
    empty() {
      draw([]);
      follow();
    },
  };
}
