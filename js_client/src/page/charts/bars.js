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
  const rows = conditions
    .filter(({ kind }) => chances[kind])
    .map(({ kind, label }) => {
      const name = html("span", { class: "chance-name" }, icon(kind), label);
      return html(
        "li",
        { "data-condition": kind },
        name,
        bar(chances[kind]),
        html("strong", {}, percent(chances[kind])),
      );
    });
  if (!rows.length) return [html("p", { class: "placeholder" }, "This hit cannot cause any condition.")];
  const impossible = conditions.filter(({ kind }) => !chances[kind]).map(({ label }) => label.toLowerCase());
  return [
    html("ul", { class: "chances", "aria-label": "Chance of each condition" }, ...rows),
    impossible.length > 0 && html("p", { class: "hint" }, `No chance: ${impossible.join(", ")}`),
  ];
}
