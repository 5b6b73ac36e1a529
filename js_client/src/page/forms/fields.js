/** Forms drawn from a ruleset's field definitions, so that a new ruleset needs no code here. */

import { html, uniqueId } from "../ui/dom.js";
import { button, iconButton } from "../ui/widgets.js";
import { inWords, readValue, writeValue } from "./values.js";

/** @import { Field } from "../shapes.js" */
/** @typedef {Record<string, unknown>} Values */
/** @typedef {{element: HTMLElement, read: () => unknown}} Control `read` gives undefined when nothing is set. */

/** @type {Record<string, string>} */
const EXAMPLES = {
  damage: "7 or 2d6+1",
  numbers: "1, 2, 3",
  texts: "one, another",
  number_map: "10 or name 10, name 5",
};

/**
 * @param {Field} field
 * @param {HTMLElement} input
 * @param {HTMLElement} [extra]
 */
function labelled(field, input, extra) {
  input.id = uniqueId();
  const help = field.help ? html("small", { class: "help", id: uniqueId() }, field.help) : undefined;
  if (help) input.setAttribute("aria-describedby", help.id);
  if (field.required) input.setAttribute("aria-required", "true");
  const label = html("label", { for: input.id, class: field.required && "required" }, field.label);
  const kind = input.matches("[type=checkbox]") ? "tick" : field.type;
  return html("div", { class: "field", "data-kind": kind, title: field.help }, label, input, extra, help);
}

/** @type {(field: Field, value: unknown) => Control} */
function textControl(field, value) {
  const suggestions = field.choices?.length
    ? html(
        "datalist",
        { id: uniqueId() },
        ...field.choices.map((choice) => html("option", { value: choice })),
      )
    : undefined;
  const input = html("input", {
    name: field.name,
    value: writeValue(value),
    placeholder: writeValue(field.default) || EXAMPLES[field.type],
    inputmode: field.type === "number" && (field.min ?? -1) >= 0 && "numeric",
    list: suggestions?.id,
    autocapitalize: "off",
    spellcheck: "false",
  });
  return { element: labelled(field, input, suggestions), read: () => readValue(field.type, input.value) };
}

/**
 * @param {Field} field
 * @param {unknown} value
 * @param {[label: string, value: unknown][]} choices
 * @returns {Control}
 */
function menuControl(field, value, choices) {
  const hasDefault = choices.some(([, choice]) => choice === field.default);
  const all = hasDefault ? choices : [["–", undefined], ...choices];
  const chosen = value ?? field.default;
  const options = all.map(([label, choice]) => html("option", { selected: choice === chosen }, label));
  const select = html("select", { name: field.name }, ...options);
  return { element: labelled(field, select), read: () => all[select.selectedIndex]?.[1] };
}

/** @type {(field: Field, value: unknown) => Control} */
function flagControl(field, value) {
  // With no default, "no" and "not said" are different answers, which a tick box cannot tell apart.
  if (typeof field.default !== "boolean") {
    return menuControl(field, value, Object.entries({ Yes: true, No: false }));
  }
  const box = html("input", { type: "checkbox", name: field.name, checked: Boolean(value ?? field.default) });
  return { element: labelled(field, box), read: () => box.checked };
}

/** @type {(field: Field, value: unknown) => Control} */
function recordsControl(field, value) {
  /** @type {Set<() => Values>} */
  const readers = new Set();
  const rows = html("div", { class: "records" });

  /** @param {Values} record */
  function addRow(record) {
    const inner = fieldSet(field.fields ?? [], record);
    const remove = iconButton("close", `Remove from ${field.label}`, () => {
      readers.delete(inner.read);
      row.remove();
      add.focus();
      rows.dispatchEvent(new Event("input", { bubbles: true }));
    });
    const row = html("div", { class: "record" }, inner.element, remove);
    readers.add(inner.read);
    rows.append(row);
    return row;
  }

  const add = button(`Add to ${field.label}`, () => addRow({}).querySelector("input")?.focus(), {
    icon: "add",
  });
  if (Array.isArray(value)) value.forEach(addRow);
  const legend = html("legend", {}, field.label);
  return {
    element: html("fieldset", { class: "field", "data-kind": "records" }, legend, rows, add),
    read() {
      const records = [...readers].map((read) => read()).filter((record) => Object.keys(record).length);
      return records.length ? records : undefined;
    },
  };
}

/** @type {(field: Field, value: unknown) => Control} */
function control(field, value) {
  if (field.type === "flag") return flagControl(field, value);
  if (field.type === "records") return recordsControl(field, value);
  if (field.type !== "choice") return textControl(field, value);
  return menuControl(
    field,
    value,
    (field.choices ?? []).map((choice) => [inWords(choice), choice]),
  );
}

/**
 * Boxes, then tick boxes, then what takes a whole row, so that the grid has no holes.
 * @param {Field} field
 */
function place({ type, default: preset }) {
  if (type === "flag" && typeof preset === "boolean") return 1;
  return ["texts", "number_map", "records"].includes(type) ? 2 : 0;
}

/**
 * @param {Field[]} fields
 * @param {Values} values
 * @returns {{element: HTMLElement, read: () => Values}} `read` leaves out what is empty or at its default.
 */
export function fieldSet(fields, values) {
  const controls = fields
    .toSorted((a, b) => place(a) - place(b))
    .map((field) => ({ field, ...control(field, values[field.name]) }));
  return {
    element: html("div", { class: "fields" }, ...controls.map(({ element }) => element)),
    read() {
      /** @type {Values} */
      const found = {};
      for (const { field, read } of controls) {
        const value = read();
        if (value !== undefined && (field.required || value !== field.default)) found[field.name] = value;
      }
      return found;
    },
  };
}
