/** Importing a character file or a roster, by dropping it on the page or by picking it. */

import { html } from "../ui/dom.js";
import { button } from "../ui/widgets.js";

/** @import { Session } from "../session.js" */

/** @type {(session: Session, files: File[]) => Promise<void>} */
async function importFiles(session, files) {
  const cards = [];
  for (const file of files) {
    try {
      const content = new Uint8Array(await file.arrayBuffer());
      cards.push(...(await session.request({ type: "import", filename: file.name, content })).cards);
    } catch (error) {
      const { message } = /** @type {Error} */ (error);
      const problem = message.includes(file.name) ? message : `${file.name}: ${message}`;
      const skipped = files.length - files.indexOf(file) - 1;
      return session.tell({
        problem: skipped ? `${problem}\nThe files after it were not imported.` : problem,
      });
    }
  }
  session.tell({ cards });
}

/** @type {(session: Session, label: string, look?: string) => HTMLElement} */
export function importButton(session, label, look) {
  const picker = html("input", { type: "file", multiple: true, hidden: true });
  picker.addEventListener("change", async () => {
    await importFiles(session, [...(picker.files ?? [])]);
    // Otherwise picking the same file again, once it is mended, would not count as a change.
    picker.value = "";
  });
  return html(
    "span",
    {},
    picker,
    button(label, () => picker.click(), { icon: "import", class: look }),
  );
}

/** @type {(overlay: HTMLElement, session: Session) => void} */
export function acceptDrops(overlay, session) {
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    overlay.hidden = false;
  });
  overlay.addEventListener("dragleave", () => (overlay.hidden = true));
  document.addEventListener("drop", (event) => {
    overlay.hidden = true;
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    importFiles(session, [...event.dataTransfer.files]);
  });
}
