/** The history, newest first. An entry opens into its arithmetic and can be taken back. */

import { byId, fill, html, liveList } from "../ui/dom.js";
import { button, iconButton } from "../ui/widgets.js";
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
  // The card's own title says more than the summary, such as what the attack was.
  const title = lines.find((line) => line.startsWith(`#${seq} ${summary}`));
  const told = lines.filter((line) => line !== title).map(textLine);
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
      html("h3", {}, summary, html("span", {}, title?.slice(`#${seq} ${summary}`.length))),
      html("div", { class: "card-text" }, ...told),
      buttons.length > 0 && html("div", { class: "buttons" }, ...buttons),
      steps.length > 0 && foldedArithmetic(steps),
    ),
    toggle,
  );
}

/** @param {Entry} entry What a screen reader says when it arrives. */
function spoken({ cards, summary }) {
  return forGm(cards)[0]?.text ?? summary;
}

/**
 * The newest entries, all asked for afresh, since an undo can reach any of them.
 * @type {(session: Session, count: number) => Promise<Entry[]>}
 */
async function newest(session, count) {
  /** @type {Entry[]} */
  const entries = [];
  while (entries.length < count) {
    const { history = [] } = await session.request({
      type: "history",
      before: entries.at(-1)?.seq,
      limit: PAGE_SIZE,
    });
    entries.push(...history);
    if (history.length < PAGE_SIZE) break;
  }
  return entries;
}

/** @type {(root: HTMLElement, session: Session) => void} */
export function showHistory(root, session) {
  let wanted = PAGE_SIZE;
  let latest = Infinity;
  let loading = false;
  let stale = false;

  const list = html("ol", { class: "entries" });
  const earlier = button("Show earlier", showEarlier, { class: "quiet", hidden: true });
  fill(
    root,
    html("header", {}, html("h2", {}, "History")),
    html("div", { class: "panel-body" }, list, earlier),
  );
  const draw = liveList(
    list,
    (/** @type {Entry} */ { seq }) => seq,
    (entry) => entryRow(session, entry),
  );

  /** @param {Entry[]} entries */
  function show(entries) {
    draw(entries);
    earlier.hidden = entries.length < wanted;
    if (entries[0]?.seq > latest) byId("announcer").textContent = spoken(entries[0]);
    latest = entries[0]?.seq ?? 0;
  }

  /** One load runs at a time, however fast the changes come. */
  async function refresh() {
    stale = true;
    if (loading) return;
    loading = true;
    while (stale) {
      stale = false;
      // A lost connection is shown elsewhere, and the history is loaded again when it returns.
      await newest(session, wanted).then(show, () => undefined);
    }
    loading = false;
  }

  function showEarlier() {
    wanted += PAGE_SIZE;
    refresh();
  }

  session.on(["history"], refresh);
}
