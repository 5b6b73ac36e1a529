/** Buttons and dialogs, which every view shares. */

import { fill, html, uniqueId } from "./dom.js";
import { icon } from "./icons.js";

/** @import { Attributes, Child } from "./dom.js" */

/**
 * @param {string} label
 * @param {() => unknown} action
 * @param {Attributes & {icon?: string}} [attributes]
 */
export function button(label, action, { icon: name, ...attributes } = {}) {
  const all = { type: "button", click: () => action(), ...attributes };
  return html("button", all, name && icon(name), html("span", {}, label));
}

/**
 * @param {string} name The icon.
 * @param {string} label For the tooltip and for screen readers.
 * @param {() => unknown} action
 */
export function iconButton(name, label, action) {
  const attributes = { type: "button", class: "quiet square", title: label, "aria-label": label };
  return html("button", { ...attributes, "data-focus": name, click: () => action() }, icon(name));
}

/**
 * Makes a double click or a double tap count once. The server answers so fast that the second half would
 * otherwise be a second hit, or land on whatever has moved under the pointer.
 * @param {HTMLElement} element An element around buttons.
 */
export function singleClicks(element) {
  /** @param {MouseEvent} event */
  const dropRepeat = (event) => {
    if (event.detail < 2 || !(event.target instanceof Element) || !event.target.closest("button")) return;
    event.preventDefault();
    event.stopPropagation();
  };
  element.addEventListener("click", dropRepeat, { capture: true });
}

/** A place for a form's error, announced when it is filled. */
export function problemLine() {
  const element = html("p", { class: "problem", role: "alert" });
  /** @param {unknown} [error] Nothing empties the line. */
  const show = (error) => {
    if (error instanceof Error) fill(element, icon("warning"), html("span", {}, error.message));
    else fill(element);
  };
  return { element, show };
}

/**
 * Shows the help of the field that has the focus, since neither a finger nor a keyboard raises a tooltip.
 * @param {HTMLElement} scope
 */
export function helpLine(scope) {
  const line = html("p", { class: "help-line", "aria-hidden": "true" });
  scope.addEventListener("focusin", () => {
    line.textContent =
      document.activeElement?.closest(".fields:not(.settings) > .field")?.getAttribute("title") ?? "";
  });
  return line;
}

/**
 * Opens a form in a modal dialog. It closes when an action succeeds, and shows the error when one fails.
 * @param {string} title
 * @param {Child[]} body
 * @param {[label: string, action: () => unknown]} submit
 * @param {[label: string, action: () => unknown]} [destroy]
 */
export function openDialog(title, body, submit, destroy) {
  const titleId = uniqueId();
  const problem = problemLine();
  const close = () => dialog.close();
  let busy = false;

  /** @param {() => unknown} action */
  async function attempt(action) {
    if (busy) return;
    busy = true;
    try {
      await action();
      close();
    } catch (error) {
      problem.show(error);
    }
    busy = false;
  }

  const fields = html("div", { class: "dialog-body" }, ...body);
  const footer = html(
    "footer",
    {},
    destroy && button(destroy[0], () => attempt(destroy[1]), { class: "danger" }),
    helpLine(fields),
    button("Cancel", close),
    html("button", { class: "primary" }, submit[0]),
  );
  /** @type {HTMLDialogElement} */
  const dialog = html(
    "dialog",
    { "aria-labelledby": titleId, close: () => dialog.remove() },
    form(() => attempt(submit[1]), {}, html("h2", { id: titleId }, title), fields, problem.element, footer),
  );
  document.body.append(dialog);
  dialog.showModal();
}

/**
 * A form that stays on the page when it is submitted.
 * @param {() => unknown} action
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function form(action, attributes, ...children) {
  /** @param {SubmitEvent} event */
  const submit = (event) => {
    event.preventDefault();
    action();
  };
  return html("form", { ...attributes, autocomplete: "off", submit }, ...children);
}
