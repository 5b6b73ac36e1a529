/** The top bar's two ends: which table this is, and the link to the server with the page's own settings. */

import { fieldSet } from "../forms/fields.js";
import { editOptions } from "../forms/options.js";
import { forgetPairing, openTable } from "../pairing.js";
import { switchTheme } from "../theme.js";
import { fill, html } from "../ui/dom.js";
import { icon, logo } from "../ui/icons.js";
import { button, iconButton, openDialog } from "../ui/widgets.js";

/** @import { Connection } from "../../connection/index.js" */
/** @import { Session } from "../session.js" */

/** @param {{table: string, token: string}} pairing */
function changeTable({ table, token }) {
  const name = fieldSet([{ name: "table", label: "Table", type: "text", required: true }], { table });
  const help = html("p", {}, "Each table is a game of its own. A name that is new opens an empty one.");
  const open = () => openTable(String(name.read().table ?? table), token);
  openDialog(
    "Open another table",
    [help, name.element],
    ["Open", open],
    ["Unpair", () => forgetPairing(table)],
  );
}

/** @type {(root: HTMLElement, session: Session, pairing: {table: string, token: string}) => void} */
export function showIdentity(root, session, pairing) {
  session.on(["description"], () => {
    const { title } = session.description;
    const { name } = session.table;
    document.title = `${name} · ${title} · vttbridge`;
    const attributes = { class: "quiet", title: "Open another table", click: () => changeTable(pairing) };
    const table = html(
      "button",
      attributes,
      html("strong", {}, title),
      html("span", { class: "hint" }, `Table: ${name}`),
    );
    fill(root, logo(), html("h1", {}, table));
  });
}

/** @type {(root: HTMLElement, banner: HTMLElement, session: Session, connection: Connection) => void} */
export function showTools(root, banner, session, connection) {
  const link = html("span", { class: "link" });
  const options = button("Options", () => editOptions(session), { icon: "options", class: "quiet" });
  fill(root, link, options, iconButton("theme", "Switch between light and dark", switchTheme));

  connection.on("state", (state) => {
    const online = state === "connected";
    link.dataset.online = String(online);
    fill(link, icon(online ? "yes" : "warning"), online ? "Live" : "Offline");
    if (online) fill(banner);
    else
      fill(banner, icon("warning"), "Disconnected from the server. This page will catch up when it is back.");
  });
}
