/** What an empty table offers. */

import { editCombatant } from "../forms/combatant.js";
import { fill, html } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { button } from "../ui/widgets.js";
import { importButton } from "./import.js";

/** @import { Session } from "../session.js" */

/** @type {(root: HTMLElement, session: Session) => void} */
export function showStart(root, session) {
  /** @param {{name: string, title: string}} ruleset */
  function sample({ name, title }) {
    const attributes = { class: "sample", "data-ruleset": name, click: () => session.startSample(name) };
    return html(
      "button",
      attributes,
      icon("attack"),
      html("strong", {}, title),
      html("span", {}, "Start a sample fight"),
    );
  }

  session.on(["description"], () => {
    const { rulesets, ruleset } = session.description;
    const options = rulesets.map(({ name, title }) =>
      html("option", { value: name, selected: name === ruleset }, title),
    );
    /** @type {HTMLSelectElement} */
    const choice = html(
      "select",
      { id: "ruleset", change: () => session.say(`/vb ruleset ${choice.value}`) },
      ...options,
    );
    fill(
      root,
      html("h2", {}, "Nobody is at this table yet"),
      html("p", {}, "Pick a sample fight. It comes with fighters and an attack that is ready to resolve."),
      html("div", { class: "samples" }, ...rulesets.map(sample)),
      html(
        "div",
        { class: "own" },
        html("h3", {}, "Or bring your own"),
        html(
          "p",
          {},
          "Choose the rules, then drop a roster (CSV or Excel) or a character file anywhere on this page.",
        ),
        html(
          "div",
          { class: "buttons" },
          html("label", { for: "ruleset" }, "Rules"),
          choice,
          importButton(session, "Import a file"),
          button("Add a combatant", () => editCombatant(session), { icon: "add" }),
        ),
      ),
    );
  });
}
