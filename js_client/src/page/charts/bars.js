/** Horizontal bars: a combatant's pools, and the chance of each condition. */

import { html, svg } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { along, percent } from "./scale.js";

/** @import { ConditionName, Chances } from "../shapes.js" */

/**
 * A bar is always drawn beside its figure, so a screen reader skips it.
 * @param {number} share Cut to the range from 0 to 1.
 */
export function bar(share) {
  const width = along(Math.min(1, Math.max(0, share)));
  return svg(
    "svg",
    { class: "bar", "aria-hidden": "true" },
    svg("rect", { class: "bar-fill", width, height: "100%" }),
  );
}

/**
 * @param {ConditionName[]} conditions
 * @param {Chances} chances
 */
export function chanceBars(conditions, chances) {
  const rows = conditions.map(({ kind, label }) => {
    const chance = chances[kind] ?? 0;
    return html(
      "li",
      { "data-condition": kind, class: chance === 0 && "impossible" },
      html("span", { class: "chance-name" }, icon(kind), label),
      bar(chance),
      html("strong", {}, percent(chance)),
    );
  });
  return html("ul", { class: "chances", "aria-label": "Chance of each condition" }, ...rows);
}
