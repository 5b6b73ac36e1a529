/** The server's word to the GM alone: an error with the lines that would work, or the answer to a read. */

import { fill, html } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { button, iconButton } from "../ui/widgets.js";
import { arithmetic, cardButtons, forGm } from "./cards.js";

/** @import { Session } from "../session.js" */

/**
 * @param {HTMLElement} root
 * @param {Session} session
 * @param {(line: string) => void} suggest Puts a line into the command box.
 */
export function showReply(root, session, suggest) {
  const dismiss = () => session.tell(undefined);
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !event.defaultPrevented) dismiss();
  });

  session.on(["reply"], () => {
    const { reply } = session;
    if (!reply) return fill(root);
    const cards = forGm(reply.cards ?? []);
    const steps = cards.flatMap((card) => card.steps);
    const text = reply.problem ?? cards.map((card) => card.text).join("\n");
    const lines = (reply.suggestions ?? []).map((line) =>
      button(line, () => suggest(line), { class: "small line" }),
    );
    const buttons = [...lines, ...cardButtons(session, cards)];
    const body = html(
      "div",
      { class: "reply-body" },
      html("p", { class: "card-text" }, text),
      steps.length > 0 && arithmetic(steps),
      buttons.length > 0 && html("div", { class: "buttons" }, ...buttons),
    );
    const tone = { class: reply.problem ? "reply-card refused" : "reply-card" };
    fill(
      root,
      html(
        "div",
        tone,
        icon(reply.problem ? "warning" : "yes"),
        body,
        iconButton("close", "Dismiss", dismiss),
      ),
    );
  });
}
