/** Questions that wait for an answer. The GM may answer any of them. */

import { inWords } from "../forms/values.js";
import { fill, html, liveList } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { button, form, problemLine } from "../ui/widgets.js";
import { foldedArithmetic } from "./cards.js";

/** @import { Session } from "../session.js" */
/** @import { Question } from "../../connection/protocol.js" */

/**
 * What a hit under review would do is on the card that asked, not in the question.
 * @type {(session: Session, question: Question, wording: HTMLElement) => Promise<void>}
 */
async function showOutcome(session, { id, seq }, wording) {
  const reply = await session.request({ type: "history", before: seq + 1, limit: 1 }).catch(() => undefined);
  const card = reply?.history?.[0]?.cards.find(({ question }) => question === id);
  if (!card) return;
  wording.textContent = card.text;
  if (card.steps.length) wording.after(foldedArithmetic(card.steps));
}

/** @type {(session: Session, question: Question) => HTMLElement} */
function questionCard(session, question) {
  const { id, kind, text, choices, labels, input } = question;
  const wording = html("p", { class: "card-text" }, text);
  if (kind === "review") showOutcome(session, question, wording);
  const problem = problemLine();
  /** @param {string} choice */
  const answer = (choice) => session.request({ type: "answer", question: id, choice }).catch(problem.show);
  const buttons = choices.map((choice) => button(labels[choice] ?? inWords(choice), () => answer(choice)));
  const box = html("input", {
    "aria-label": "Your answer",
    placeholder: input === "number" ? "Type a number" : "Type an answer",
    required: true,
  });
  const typed = form(() => answer(box.value.trim()), { class: "typed" }, box, html("button", {}, "Answer"));
  return html(
    "li",
    { class: "question" },
    wording,
    html("div", { class: "buttons" }, ...buttons, input && typed),
    problem.element,
  );
}

/** @type {(root: HTMLElement, session: Session) => void} */
export function showQuestions(root, session) {
  const list = html("ul", { class: "panel-body" });
  const count = html("span", { class: "count" });
  fill(root, html("header", {}, icon("question"), html("h2", {}, "Waiting for an answer"), count), list);

  const draw = liveList(
    list,
    (/** @type {Question} */ { id }) => id,
    (question) => questionCard(session, question),
  );
  session.on(["pending"], () => {
    draw(session.table.pending);
    count.textContent = String(session.table.pending.length);
    root.hidden = session.table.pending.length === 0;
  });
}
