/** The two charts under the attack form. Every figure comes from the server. */

import { chanceBars } from "../charts/bars.js";
import { ladderChart, ladderTable } from "../charts/ladder.js";
import { fill, html } from "../ui/dom.js";

/** @import { Session } from "../session.js" */
/** @import { Rung } from "../charts/ladder.js" */
/** @typedef {{attacker?: string, targets: string[], attack: object, dice: Record<string, object>}} Hit */

const TYPING_PAUSE_MS = 200;

/** @param {Session} session */
export function oddsView(session) {
  const whose = html("select", { "aria-label": "Show the odds for", change: () => hit && show(hit) });
  const bars = html("div");
  const plot = html("div");
  const figures = html("div", { class: "figures" });
  const table = html("details", {}, html("summary", {}, "As a table"), figures);
  const growth = html(
    "section",
    { class: "growth", hidden: true },
    html("h3", {}, "As damage grows"),
    plot,
    table,
  );
  const heading = html("header", {}, html("h3", {}, "Chances after this hit"), whose);
  const element = html("div", { class: "odds" }, html("section", {}, heading, bars), growth);

  /** @type {Hit | undefined} */
  let hit;
  let timer = 0;
  /** Counts edits, so that the answer to an earlier one is never drawn. */
  let edition = 0;

  /** @param {string} text */
  function explain(text) {
    fill(bars, html("p", { class: "placeholder" }, text));
    growth.hidden = true;
  }

  /** @type {(ladder: {label: string, attack: object}[], asked: Hit, mine: number) => Promise<void>} */
  async function drawLadder(ladder, asked, mine) {
    /** @type {Rung[]} */
    const rungs = [];
    for (const { label, attack } of ladder) {
      // The dice of this hit would not fit other damage. A rung past the server's budget ends the chart.
      const reply = await session
        .request({ type: "odds", ...asked, attack, dice: {} })
        .catch(() => undefined);
      if (mine !== edition) return;
      if (!reply) break;
      rungs.push({ label, chances: reply.odds?.[asked.targets[0]] ?? {} });
    }
    growth.hidden = rungs.length < 2;
    if (growth.hidden) return;
    fill(plot, ...ladderChart(session.description.conditions, rungs));
    fill(figures, ladderTable(session.description.conditions, rungs));
  }

  /** @type {(asked: Hit, mine: number) => Promise<void>} */
  async function draw(asked, mine) {
    if (!asked.targets.length) return explain("Choose a target to see the exact odds.");
    if (!Object.keys(asked.attack).length) return explain("Fill in the attack to see the exact odds.");
    const key = whose.value;
    const one = { ...asked, targets: [key], dice: { [key]: asked.dice[key] } };
    try {
      const reply = await session.request({ type: "odds", ...one });
      if (mine !== edition) return;
      fill(bars, ...chanceBars(session.description.conditions, reply.odds?.[key] ?? {}));
      bars.ariaBusy = "false";
      await drawLadder(reply.ladder ?? [], one, mine);
    } catch (error) {
      if (mine === edition) explain(/** @type {Error} */ (error).message);
    }
  }

  /** @param {Hit} latest */
  function show(latest) {
    hit = latest;
    const chosen = whose.value;
    const targets = session.targeted();
    fill(
      whose,
      ...targets.map(({ key, name }) => html("option", { value: key, selected: key === chosen }, name)),
    );
    whose.hidden = targets.length < 2;

    const mine = ++edition;
    bars.ariaBusy = growth.ariaBusy = "true";
    clearTimeout(timer);
    timer = window.setTimeout(async () => {
      await draw(latest, mine);
      if (mine === edition) bars.ariaBusy = growth.ariaBusy = "false";
    }, TYPING_PAUSE_MS);
  }

  return { element, show };
}
