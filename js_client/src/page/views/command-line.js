/** The `/vb` line, with the server's completions and the lines typed before. */

import { recall, remember } from "../storage.js";
import { fill, html } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { form } from "../ui/widgets.js";

/** @import { Session } from "../session.js" */

const LINES_KEPT = 50;
const MOST_COMPLETIONS = 8;

/** @param {string} line The box shows `/vb` before it, but a line pasted whole is as good. */
const bare = (line) => line.replace(/^\s*\/vb(\s+|$)/i, "");

/** The lines typed before, which the arrow keys walk through as in a shell. */
function pastLines() {
  const stored = () => recall("lines")?.split("\n") ?? [];
  let back = 0;
  let draft = "";
  return {
    /** @param {string} line */
    add(line) {
      remember("lines", [line, ...stored().filter((old) => old !== line)].slice(0, LINES_KEPT).join("\n"));
      back = 0;
    },
    /** @type {(steps: number, current: string) => string} */
    walk(steps, current) {
      if (back === 0) draft = current;
      const lines = [draft, ...stored()];
      back = Math.min(lines.length - 1, Math.max(0, back + steps));
      return lines[back];
    },
  };
}

/**
 * The list of completions over the box.
 * @param {HTMLInputElement} box
 * @param {(line: string) => void} pick
 */
function completionList(box, pick) {
  const element = html("ul", {
    id: "completions",
    role: "listbox",
    "aria-label": "Completions",
    hidden: true,
  });
  /** @type {string[]} */
  let lines = [];
  let active = -1;

  function draw() {
    const options = lines.map((line, index) => {
      /** @param {MouseEvent} event Taken before the click, so that the box keeps the focus. */
      const mousedown = (event) => {
        event.preventDefault();
        pick(line);
      };
      const attributes = {
        id: `completion-${index}`,
        role: "option",
        "aria-selected": String(index === active),
      };
      return html("li", { ...attributes, mousedown }, line);
    });
    fill(element, ...options);
    element.hidden = lines.length === 0;
    box.ariaExpanded = String(lines.length > 0);
    box.setAttribute("aria-activedescendant", options[active]?.id ?? "");
  }

  return {
    element,
    first: () => lines[0],
    active: () => lines[active],
    /** @param {string[]} next */
    show(next) {
      lines = next.slice(0, MOST_COMPLETIONS);
      active = -1;
      draw();
    },
    /** @param {number} step */
    move(step) {
      active = active < 0 && step < 0 ? lines.length - 1 : (active + step + lines.length) % lines.length;
      draw();
    },
  };
}

/**
 * @param {HTMLElement} root
 * @param {Session} session
 * @returns {(line: string) => void} Puts a line into the box.
 */
export function showCommandLine(root, session) {
  const past = pastLines();
  const box = html("input", {
    id: "line",
    role: "combobox",
    "aria-label": "Command",
    "aria-controls": "completions",
    "aria-autocomplete": "list",
    "aria-expanded": "false",
    placeholder: "stun guard 3r, undo, help…",
    autocapitalize: "off",
    autocorrect: "off",
    spellcheck: "false",
    input: complete,
    keydown: press,
    blur: close,
  });
  const completions = completionList(box, (line) => put(`${line.trimEnd()} `));
  let asked = 0;

  function close() {
    asked++;
    completions.show([]);
  }

  async function complete() {
    close();
    const mine = asked;
    const typed = bare(box.value);
    if (!typed.trim()) return;
    const reply = await session.request({ type: "complete", text: `/vb ${typed}` }).catch(() => undefined);
    const lines = reply?.completions?.filter((line) => bare(line).trim() !== typed.trim());
    if (mine === asked) completions.show(lines ?? []);
  }

  /** @param {string} line */
  function put(line) {
    box.value = bare(line);
    box.focus();
    complete();
  }

  /** @param {KeyboardEvent} event */
  function press(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const first = completions.first();
    const chosen = completions.active() ?? (event.key === "Tab" ? first : undefined);
    if (step && first) completions.move(step);
    else if (step) box.value = past.walk(-step, box.value);
    else if (event.key === "Escape" && first) close();
    else if (["Tab", "Enter"].includes(event.key) && chosen && !event.shiftKey) put(`${chosen.trimEnd()} `);
    else return;
    event.preventDefault();
  }

  async function send() {
    const line = bare(box.value).trim();
    if (!line) return;
    past.add(line);
    box.value = "";
    close();
    // A refused line comes back to be mended, unless the next one is already being typed.
    if (!(await session.say(`/vb ${line}`, [...session.targets]))) box.value ||= line;
  }

  const prefix = html("label", { for: "line", "aria-hidden": "true" }, "/vb");
  const go = html("button", { class: "quiet square", "aria-label": "Send", title: "Send" }, icon("send"));
  fill(
    root,
    completions.element,
    form(send, {}, prefix, box, html("kbd", { title: "Press / to type here" }, "/"), go),
  );

  document.addEventListener("keydown", (event) => {
    const typing = document.activeElement?.matches("input:not([type=checkbox]), dialog *");
    if (event.key !== "/" || typing || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    box.focus();
  });
  return put;
}
