/** Importing a character file or a roster, by dropping it on the page or by picking it. */

import { html } from "../ui/dom.js";
import { button } from "../ui/widgets.js";

/** @import { Reply, Session } from "../session.js" */

// Far above the server's own limit. It only keeps a film that was dropped by mistake from freezing the tab.
const MOST_BYTES_READ = 32_000_000;

/** @type {(session: Session, file: File) => Promise<Reply | undefined>} */
async function importFile(session, file) {
  if (file.size > MOST_BYTES_READ) return { problem: "That is too large to be a roster or a character." };
  const bytes = await file.arrayBuffer().catch(() => undefined);
  if (!bytes) return { problem: "That could not be read. If it is a folder, drop the files that are in it." };
  await session.act({ type: "import", filename: file.name, content: new Uint8Array(bytes) });
  return session.reply;
}

/** @type {(session: Session, files: File[]) => Promise<void>} */
async function importFiles(session, files) {
  for (const file of files) {
    const { problem, suggestions } = (await importFile(session, file)) ?? {};
    if (!problem) continue;
    const named = problem.includes(file.name) ? problem : `${file.name}: ${problem}`;
    const rest = file === files.at(-1) ? "" : "\nThe files after it were not imported.";
    return session.tell({ problem: named + rest, suggestions });
  }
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
