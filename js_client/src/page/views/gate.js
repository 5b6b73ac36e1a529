/** What the page shows until the server has let it in. */

import { openCode } from "../pairing.js";
import { fill, html } from "../ui/dom.js";
import { logo } from "../ui/icons.js";
import { form, problemLine } from "../ui/widgets.js";

/** @type {(root: HTMLElement, title: string, ...content: HTMLElement[]) => void} */
function show(root, title, ...content) {
  fill(root, html("div", { class: "gate-card" }, logo(), html("h1", {}, title), ...content));
  root.hidden = false;
}

/**
 * @param {HTMLElement} root
 * @param {Error | null} [refusal] Why the server turned the last code away.
 */
export function askForPairing(root, refusal) {
  const problem = problemLine();
  const box = html("input", {
    "aria-label": "Pairing code",
    placeholder: `${location.origin}/#token=…`,
    required: true,
    autocapitalize: "off",
    spellcheck: "false",
  });

  function pair() {
    try {
      openCode(box.value);
    } catch (error) {
      problem.show(error);
    }
  }

  const steps = html(
    "ol",
    {},
    html("li", {}, "Look at the window where ", html("code", {}, "vttbridge"), " is running."),
    html("li", {}, "Open the link that it printed, or paste it here."),
  );
  const entry = form(pair, { class: "typed" }, box, html("button", { class: "primary" }, "Pair"));
  const warning = html(
    "p",
    { class: "hint" },
    "The link makes whoever has it the GM, so keep it from your players.",
  );
  show(root, "Pair with your server", steps, html("div", {}, entry, problem.element), warning);
  problem.show(refusal);
  box.focus();
}

/**
 * @param {HTMLElement} root
 * @param {Error | null} refusal
 */
export function showWaiting(root, refusal) {
  const cause = refusal?.message ?? "The server does not answer. Check that vttbridge is still running.";
  show(root, "Waiting for the server", html("p", { role: "status" }, `${cause} This page keeps trying.`));
}
