/** The attack form, with the odds of whatever it holds. */

import { fieldSet } from "../forms/fields.js";
import { ownDice } from "../forms/own-dice.js";
import { fill, html, liveList } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { button, form, helpLine, problemLine } from "../ui/widgets.js";
import { oddsView } from "./odds.js";

/** @import { Session } from "../session.js" */

/**
 * Who attacks whom. It mirrors the roster's ticks, so either place will do.
 * @param {Session} session
 */
function parties(session) {
  /** @type {HTMLSelectElement} */
  const attacker = html("select", {
    id: "attacker",
    change: () => session.attackWith(attacker.value || undefined),
  });
  /** @type {HTMLSelectElement} */
  const target = html("select", {
    id: "target",
    change: () => target.value && session.target([target.value]),
  });
  /** @type {(entry: [string, string]) => HTMLElement} */
  const option = ([value, label]) => html("option", { value }, label);
  const drawAttackers = liveList(attacker, ([key]) => key, option);
  const drawTargets = liveList(target, ([key]) => key, option);
  attacker.tabIndex = target.tabIndex = 0;

  session.on(["choice", "combatants"], () => {
    /** @type {[string, string][]} */
    const names = session.roster().map(({ key, name }) => [key, name]);
    const ticked = session.targeted();
    drawAttackers([["", "No one in particular"], ...names]);
    attacker.value = session.attacker ?? "";
    const several = ticked.length ? `${ticked.length} ticked in the roster` : "Choose…";
    drawTargets(ticked.length === 1 ? names : [["", several], ...names]);
    target.value = ticked.length === 1 ? ticked[0].key : "";
  });

  return html(
    "div",
    { class: "parties" },
    html("div", { class: "field" }, html("label", { for: "attacker" }, "Attacker"), attacker),
    icon("attack"),
    html("div", { class: "field" }, html("label", { for: "target" }, "Target"), target),
  );
}

/**
 * A folded part of the form. Its heading counts what is set inside, so that nothing applies unseen.
 * @param {string} title
 * @param {HTMLElement[]} content
 */
function fold(title, ...content) {
  const count = html("span", { class: "tag" });
  return {
    element: html("details", {}, html("summary", {}, title, count), ...content),
    /** @param {object[]} values */
    count(...values) {
      const total = values.flatMap(Object.keys).length;
      count.textContent = total ? `${total} set` : "";
    },
  };
}

/** @type {(root: HTMLElement, session: Session) => void} */
export function showAttack(root, session) {
  const odds = oddsView(session);
  const dice = ownDice(session);
  const problem = problemLine();
  const mainBox = html("div");
  const moreBox = html("div");
  const more = fold("More", moreBox);
  const rolled = fold(
    "My own dice",
    html("p", { class: "hint" }, "Whatever you leave empty is rolled for you."),
    dice.element,
  );
  let main = fieldSet([], {});
  let rest = main;
  let busy = false;

  const hit = () => ({
    attacker: session.attacker,
    targets: session.targeted().map(({ key }) => key),
    attack: { ...main.read(), ...rest.read() },
    dice: dice.read(),
  });

  function changed() {
    more.count(rest.read());
    rolled.count(...Object.values(dice.read()));
    odds.show(hit());
  }

  function edited() {
    problem.show();
    changed();
  }

  /** @param {Record<string, unknown>} values */
  function drawFields(values) {
    const fields = session.description.attack;
    const short = fields.filter((field) => field.main || field.required);
    main = fieldSet(short, values);
    rest = fieldSet(
      fields.filter((field) => !short.includes(field)),
      values,
    );
    fill(mainBox, main.element);
    fill(moreBox, rest.element);
    more.element.hidden = short.length === fields.length;
    dice.empty();
    edited();
  }

  async function resolve() {
    if (busy) return;
    busy = true;
    try {
      if (!session.targets.size) throw new Error("Choose a target first.");
      await session.request({ type: "hit", ...hit() });
      dice.empty();
      edited();
    } catch (error) {
      problem.show(error);
    }
    busy = false;
  }

  const submit = html("button", { class: "primary" }, icon("attack"), "Resolve hit");
  const folds = html("div", { class: "folds" }, more.element, rolled.element, submit);
  const fields = form(resolve, { input: edited }, parties(session), mainBox, folds, problem.element);
  const reset = button("Clear", () => drawFields({}), { class: "quiet", "aria-label": "Clear the attack" });
  fill(
    root,
    html("header", {}, html("h2", {}, "Attack"), helpLine(root), reset),
    html("div", { class: "panel-body" }, fields, odds.element),
  );

  session.on(["description"], () => drawFields({}));
  session.on(["sample"], () => {
    drawFields(session.description.sample_attack);
    submit.focus();
  });
  session.on(["choice"], edited);
  session.on(["combatants", "options"], changed);
}
