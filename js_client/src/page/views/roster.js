/** The roster: every combatant's pools and conditions. Ticking one makes it a target. */

import { bar } from "../charts/bars.js";
import { editCombatant } from "../forms/combatant.js";
import { inWords } from "../forms/values.js";
import { fill, html, liveList } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { button, iconButton } from "../ui/widgets.js";
import { importButton } from "./import.js";

/** @import { Session } from "../session.js" */
/** @import { Combatant, Condition } from "../../connection/protocol.js" */
/** @import { Pool } from "../shapes.js" */

/** @type {(combatant: Combatant, pool: Pool) => HTMLElement | false} */
function poolRow(combatant, { name, label, counts_up }) {
  const now = combatant.pools[name];
  const full = combatant.full[name] ?? 0;
  if (typeof now !== "number") return false;
  const share = full > 0 ? now / full : 0;
  const harm = counts_up ? share : 1 - share;
  const level = harm >= 0.75 ? "bad" : harm >= 0.5 || counts_up ? "hurt" : "well";
  return html(
    "div",
    { class: "pool", "data-pool": name, "data-level": level },
    html("span", { class: "pool-name" }, label),
    bar(share),
    html("span", { class: "pool-value" }, html("strong", {}, String(now).replace("-", "−")), ` / ${full}`),
  );
}

/** @type {(session: Session, combatant: Combatant, condition: Condition) => HTMLElement} */
function conditionRow(session, combatant, condition) {
  const clear = () => session.act({ type: "clear", targets: [combatant.key], kinds: [condition.kind] });
  return html(
    "li",
    { class: "condition", "data-condition": condition.kind, title: condition.cause },
    html(
      "div",
      { class: "condition-head" },
      icon(condition.kind),
      html("strong", {}, condition.label),
      condition.seconds_left !== null && html("span", { class: "time-left" }, `${condition.time_left} left`),
      iconButton("close", `Clear ${condition.label} from ${combatant.name}`, clear),
    ),
    html("p", {}, condition.detail || (condition.ends && `Ends: ${condition.ends}`)),
    html("p", { class: "penalties" }, condition.penalties.join(" · ")),
  );
}

/** @type {(session: Session, combatant: Combatant) => HTMLElement} */
function combatantCard(session, combatant) {
  const { key, name, conditions, missing, notes } = combatant;
  const { pools, stats } = session.description;
  /** @type {HTMLInputElement} */
  const box = html("input", {
    type: "checkbox",
    value: key,
    "aria-label": `Target ${name}`,
    "data-focus": "target",
    change: () =>
      session.target([...session.targets].filter((other) => other !== key).concat(box.checked ? key : [])),
  });
  const attack = iconButton("attack", `Attack with ${name}`, () => {
    session.attackWith(session.attacker === key ? undefined : key);
  });
  const lacking = missing.map((stat) => stats.find((field) => field.name === stat)?.label ?? inWords(stat));
  return html(
    "li",
    { class: "combatant", "data-key": key },
    html(
      "div",
      { class: "combatant-head" },
      html("label", {}, box, html("h3", {}, name)),
      combatant.pc && html("abbr", { class: "tag", title: "Player character" }, "PC"),
      combatant.secret && html("span", { class: "tag" }, "Secret"),
      attack,
      iconButton("edit", `Edit ${name}`, () => editCombatant(session, combatant)),
    ),
    html("div", { class: "pools" }, ...pools.map((pool) => poolRow(combatant, pool))),
    lacking.length > 0 && html("p", { class: "note" }, icon("warning"), `Needs ${lacking.join(", ")}`),
    ...notes.map((note) => html("p", { class: "note" }, note)),
    conditions.length > 0 &&
      html("ul", {}, ...conditions.map((one) => conditionRow(session, combatant, one))),
  );
}

/** @param {Session} session */
function tickedBar(session) {
  const count = html("span");
  const all = button("All", () => session.target(session.table.combatants.keys()), {
    class: "quiet",
    "aria-label": "Tick all",
  });
  const none = button("None", () => session.target([]), { class: "quiet", "aria-label": "Tick none" });
  const remove = button("Remove", () => session.act({ type: "remove", targets: [...session.targets] }), {
    class: "danger",
    "aria-label": "Remove the ticked",
  });
  session.on(["choice", "combatants"], () => {
    count.textContent = `${session.targets.size} ticked`;
    remove.disabled = session.targets.size === 0;
  });
  return html("footer", {}, count, all, none, remove);
}

/** @type {(root: HTMLElement, session: Session) => void} */
export function showRoster(root, session) {
  const list = html("ul", { class: "panel-body combatants" });
  const count = html("span", { class: "count" });
  const add = button("Add", () => editCombatant(session), { icon: "add", class: "quiet" });
  fill(
    root,
    html("header", {}, html("h2", {}, "Roster"), count, importButton(session, "Import", "quiet"), add),
    list,
    tickedBar(session),
  );

  const draw = liveList(
    list,
    (/** @type {Combatant} */ { key }) => key,
    (combatant) => combatantCard(session, combatant),
  );

  function markChoices() {
    for (const box of list.querySelectorAll("input")) {
      box.checked = session.targets.has(box.value);
      const sword = box.closest("li")?.querySelector("[data-focus=attack]");
      sword?.setAttribute("aria-pressed", String(session.attacker === box.value));
    }
  }

  session.on(["description"], () => draw([]));
  session.on(["description", "combatants"], () => {
    draw(session.roster());
    count.textContent = String(session.table.combatants.size);
    markChoices();
  });
  session.on(["choice"], markChoices);
  session.on(["sample"], () => list.querySelector(":has(:checked)")?.scrollIntoView({ block: "nearest" }));
}
