/** The history, newest first. An entry opens into its arithmetic and can be taken back. */

import { byId, fill, html, liveList } from "../ui/dom.js";
import { button, iconButton, singleClicks } from "../ui/widgets.js";
import { cardButtons, foldedArithmetic, forGm } from "./cards.js";

/** @import { Session } from "../session.js" */
/** @import { HistoryEntry as Entry } from "../../connection/protocol.js" */

const PAGE_SIZE = 30;

/** @param {string} line A warning stands out, and the echo of a typed line stands back. */
function textLine(line) {
  return html("p", { class: line.startsWith("⚠") ? "alert" : line.startsWith("Read as:") && "hint" }, line);
}

/** @type {(session: Session, entry: Entry) => HTMLElement} */
function entryRow(session, { seq, kind, summary, undone, cards }) {
  const shown = forGm(cards.filter(({ question }) => !question));
  const steps = shown.flatMap((card) => card.steps);
  const lines = shown.flatMap((card) => card.text.split("\n"));
  const told = lines.filter((line) => line !== `#${seq} ${summary}`).map(textLine);
  // Every entry has an undo of its own here, so a card's would be a second one.
  const offers = shown.map((card) => ({
    ...card,
    buttons: card.buttons.filter((one) => one.text !== `/vb undo ${seq}`),
  }));
  const buttons = undone ? [] : cardButtons(session, offers);
  const toggle = undone
    ? iconButton("redo", `Redo entry ${seq}`, () => session.say(`/vb redo ${seq}`))
    : iconButton("undo", `Undo entry ${seq}`, () => session.say(`/vb undo ${seq}`));
  toggle.dataset.focus = "undo";
  return html(
    "li",
    { class: undone ? "entry undone" : "entry", "data-seq": seq, "data-kind": kind },
    html("span", { class: "seq" }, `#${seq}`),
    html(
      "div",
      {},
      undone && html("span", { class: "tag" }, "Undone"),
      html("h3", {}, summary),
      html("div", { class: "card-text" }, ...told),
      buttons.length > 0 && html("div", { class: "buttons" }, ...buttons),
      steps.length > 0 && foldedArithmetic(steps),
    ),
    toggle,
  );
}

/** @type {(root: HTMLElement, session: Session) => void} */
export function showHistory(root, session) {
  const list = singleClicks(html("ol", { class: "entries" }));
  const earlier = button("Show earlier", () => load(entries.at(-1)?.seq), { class: "quiet", hidden: true });
  fill(
    root,
    html("header", {}, html("h2", {}, "History")),
    html("div", { class: "panel-body" }, list, earlier),
  );

  /** @type {Entry[]} */
  let entries = [];
  const draw = liveList(
    list,
    (/** @type {Entry} */ { seq }) => seq,
    (entry) => entryRow(session, entry),
  );

  /** @param {number} [before] Without it, the newest page replaces everything, since an undo can reach any entry. */
  async function load(before) {
    const reply = await session.request({ type: "history", before, limit: PAGE_SIZE }).catch(() => undefined);
    // A lost connection is shown elsewhere, and the history is loaded again when it returns.
    if (!reply?.history || (before !== undefined && before !== entries.at(-1)?.seq)) return;
    const newest = entries[0]?.seq;
    entries = before === undefined ? reply.history : [...entries, ...reply.history];
    earlier.hidden = reply.history.length < PAGE_SIZE;
    draw(entries);
    if (newest !== undefined && entries[0]?.seq > newest) byId("announcer").textContent = entries[0].summary;
  }

  // One request at a time, however fast the changes come.
  let loading = false;
  let stale = false;
  session.on(["history"], async () => {
    stale = true;
    if (loading) return;
    loading = true;
    while (stale) {
      stale = false;
      await load();
    }
    loading = false;
  });
}
