/** Where the game is, and the buttons that move it on. */

import { fill, html } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { button, form } from "../ui/widgets.js";

/** @import { Session } from "../session.js" */

const SPANS = ["1 min", "5 min", "10 min", "1 hour", "8 hours"];

/** @param {Session} session */
function passTime(session) {
  /** @param {string} span */
  function pass(span) {
    menu.hidePopover();
    session.say(`/vb time +${span.trim().replace(/^\+/, "")}`);
  }

  const box = html("input", { "aria-label": "Time to pass", placeholder: "1h30m", required: true });
  const menu = html(
    "div",
    { id: "spans", class: "menu", popover: true },
    html("div", { class: "buttons" }, ...SPANS.map((span) => button(`+${span}`, () => pass(span)))),
    form(() => pass(box.value), { class: "typed" }, box, html("button", {}, "Pass")),
  );
  const opener = button("Pass time", place, { icon: "time", popovertarget: "spans" });

  function place() {
    const { right, bottom } = opener.getBoundingClientRect();
    menu.style.top = `${bottom + 6}px`;
    menu.style.setProperty("--right-edge", `${right}px`);
  }

  return [opener, menu];
}

/** @type {(root: HTMLElement, session: Session) => void} */
export function showClock(root, session) {
  /** @type {(label: string, line: string, name: string) => HTMLButtonElement} */
  const step = (label, line, name) => button(label, () => session.say(line), { icon: name });
  const now = html("strong", { role: "timer" });
  const segment = step("Next Segment", "/vb next", "next");
  const round = step("Next round", "/vb next round", "round");
  const end = step("End combat", "/vb end", "stop");
  fill(root, html("div", { class: "now" }, icon("time"), now), segment, round, ...passTime(session), end);

  session.on(["clock", "description"], () => {
    const { segments, round_name } = session.description;
    now.textContent = session.table.clock?.text ?? "";
    segment.hidden = !segments;
    /** @type {Element} */ (round.lastElementChild).textContent = `Next ${round_name}`;
    end.disabled = !session.table.clock?.in_combat;
  });
}
