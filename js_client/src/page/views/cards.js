/** The server's cards: their text, their arithmetic and their buttons. */

import { html } from "../ui/dom.js";
import { button } from "../ui/widgets.js";

/** @import { Session } from "../session.js" */
/** @import { Card, Step } from "../../connection/protocol.js" */

/** @type {Record<string, string>} */
const BASES = { page: "House rule", "base game": "Base game", ruling: "Ruling", gm: "GM" };

/**
 * The cards that the GM should read. The others repeat them with the secrets left out.
 * @param {Card[]} cards
 */
export function forGm(cards) {
  const full = cards.filter(({ audience }) => audience === "gm");
  return full.length ? full : cards;
}

/** @param {Step[]} steps */
export function arithmetic(steps) {
  const several = new Set(steps.map(({ who }) => who).filter(Boolean)).size > 1;
  const rows = steps.flatMap(({ who, label, text, basis }, index) => [
    several && who !== steps[index - 1]?.who && who && html("li", { class: "step-who" }, who),
    html(
      "li",
      { class: "step" },
      html("span", { class: "basis", "data-basis": basis }, BASES[basis] ?? basis),
      html("strong", {}, label),
      html("p", {}, text),
    ),
  ]);
  return html("ol", { class: "steps" }, ...rows);
}

/** @param {Step[]} steps */
export function foldedArithmetic(steps) {
  return html("details", {}, html("summary", {}, "Arithmetic"), arithmetic(steps));
}

/** @type {(session: Session, cards: Card[]) => HTMLElement[]} */
export function cardButtons(session, cards) {
  const unique = new Map(
    cards.flatMap(({ buttons }) => buttons).map((one) => [`${one.text} ${one.keys}`, one]),
  );
  return [...unique.values()].map(({ label, text, keys, id }) =>
    button(label, () => session.say(text, keys, id), { class: "small", title: text }),
  );
}
