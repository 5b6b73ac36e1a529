/** The dialog for the table's options. */

import { openDialog } from "../ui/widgets.js";
import { fieldSet } from "./fields.js";
import { changes } from "./values.js";

/** @param {import("../session.js").Session} session */
export function editOptions(session) {
  const { options: fields, title } = session.description;
  const form = fieldSet(fields, session.table.options);
  form.element.classList.add("settings");
  const defaults = Object.fromEntries(fields.map((field) => [field.name, field.default]));
  const read = () => ({ ...defaults, ...form.read() });
  const before = read();

  async function save() {
    const options = changes(before, read());
    if (Object.keys(options).length) await session.request({ type: "options", options });
  }

  openDialog(`Options for ${title}`, [form.element], ["Save", save]);
}
