// The one settings window: the pairing code, the table, and where the sheet keeps each stat and bar.
import { parsePairing } from "../connection/index.js";
import { link } from "./link.js";
import { discardEverywhere } from "./relay.js";
import { address, fieldset, paths } from "./settings.js";
import { explain, status, statusWatchers } from "./status.js";
import { isBar, systemAdapter, valueAt } from "./system.js";
import { MODULE, element, t } from "./text.js";

const MOST_SUGGESTED_PATHS = 500;

export class SetupForm extends foundry.applications.api.ApplicationV2 {
  static DEFAULT_OPTIONS = {
    id: "vttbridge-setup",
    window: { title: "VTTBRIDGE.Form.Title", icon: "fa-solid fa-plug", resizable: true },
    position: { width: 560 },
  };

  #state = element("div", { className: "vttbridge-state", role: "status" });
  #drawState = () => this.#state.replaceChildren(...stateParts());

  async _renderHTML() {
    const stored = game.settings.get(MODULE, "pairing");
    const code = element("input", { name: "pairing", type: "password", value: stored });
    // Browsers ignore "off" here, and would fill in or replace the GM's password for Foundry.
    code.autocomplete = "one-time-code";
    code.oninput = () =>
      code.setCustomValidity(!code.value.trim() || parsePairing(code.value) ? "" : t("Form.BadCode"));
    const table = element("input", {
      name: "table",
      type: "text",
      value: game.settings.get(MODULE, "table"),
    });
    table.placeholder = address()?.table ?? "default";
    const form = element(
      "form",
      { className: "standard-form" },
      this.#state,
      group(t("Form.Code"), code, t("Form.CodeHint")),
      group(t("Form.Table"), table, t("Form.TableHint")),
      mapping(),
      element("footer", { className: "form-footer" }, element("button", { type: "submit" }, t("Form.Save"))),
    );
    form.onsubmit = (event) => {
      event.preventDefault();
      save(new FormData(form));
    };
    return form;
  }

  /**
   * @param {HTMLElement} form
   * @param {HTMLElement} content
   */
  _replaceHTML(form, content) {
    content.replaceChildren(form);
    statusWatchers.add(this.#drawState);
    this.#drawState();
  }

  _onClose() {
    statusWatchers.delete(this.#drawState);
  }
}

/** The settings window, if it is open. */
export const openForm = () => foundry.applications.instances.get(SetupForm.DEFAULT_OPTIONS.id);

export function showForm() {
  (openForm() ?? new SetupForm()).render({ force: true });
}

function stateParts() {
  const { state, label, detail, waiting } = status();
  const where = address();
  /** @type {(key: string, onclick: () => void) => HTMLElement} */
  const button = (key, onclick) => element("button", { type: "button", onclick }, t(key));
  const parts = [element("p", {}, element("b", {}, t("State.Badge", { state: label })), " ", detail)];
  if (state === "offline") parts.push(element("p", {}, button("Form.Retry", retry)));
  if (waiting) parts.push(element("p", {}, button("Form.Discard", discardEverywhere)));
  if (state === "connected" && where) {
    const href = `${where.pageUrl}#${new URLSearchParams({ token: where.token, table: where.table })}`;
    parts.push(
      element(
        "p",
        {},
        button("Form.Page", () => void window.open(href, "_blank", "noopener")),
      ),
    );
  }
  return parts;
}

function retry() {
  link.connection?.start();
  explain();
}

/**
 * @param {string} label
 * @param {HTMLInputElement} input
 * @param {string | HTMLElement} hint
 */
function group(label, input, hint) {
  input.id = `vttbridge-${input.name}`;
  return element(
    "div",
    { className: "form-group" },
    element("label", { htmlFor: input.id }, label),
    element("div", { className: "form-fields" }, input),
    element("p", { className: "hint" }, hint),
  );
}

function mapping() {
  const fields = fieldset();
  if (!fields) return null;
  const sample = canvas?.tokens?.controlled[0]?.actor ?? game.actors.contents[0];
  const known = Object.keys(foundry.utils.flattenObject(sample?.toObject().system ?? {}));
  const suggestions = known
    .slice(0, MOST_SUGGESTED_PATHS)
    .map((path) => element("option", { value: `system.${path}` }));
  /** @type {(kind: "stats" | "bars", fields: {name: string, label: string}[]) => HTMLElement} */
  const section = (kind, listed) =>
    element(
      "fieldset",
      {},
      element("legend", {}, t(`Form.Legend.${kind}`)),
      ...listed.map(({ name, label }) =>
        pathGroup(`${kind}.${name}`, label, paths()[kind][name] ?? "", sample),
      ),
    );
  return element(
    "details",
    { open: !systemAdapter() },
    element("summary", {}, t("Form.Mapping", { title: fields.title })),
    element("p", { className: "hint" }, t(systemAdapter() ? "Form.AdapterHint" : "Form.MappingHint")),
    element("datalist", { id: "vttbridge-paths" }, ...suggestions),
    section("bars", fields.pools),
    section(
      "stats",
      fields.stats.filter(({ type }) => type !== "records"),
    ),
  );
}

/**
 * A data path, with what it finds on a real sheet as it is typed.
 * @param {string} name
 * @param {string} label
 * @param {string} value
 * @param {Actor.Implementation | undefined} sample
 */
function pathGroup(name, label, value, sample) {
  const input = element("input", { name, type: "text", value });
  const preview = element("span", {});
  input.setAttribute("list", "vttbridge-paths");
  const show = () => {
    const path = cleanPath(input.value);
    const found = sample && path ? inWords(valueAt(sample, path)) : "";
    const data = { name: sample?.name ?? "", value: found?.slice(0, 60) ?? "" };
    preview.textContent = found === "" ? "" : t(found ? "Form.Found" : "Form.NotFound", data);
  };
  input.oninput = show;
  show();
  return group(label, input, preview);
}

/** @param {unknown} found */
function inWords(found) {
  return isBar(found) && found.max ? `${found.value} / ${found.max}` : JSON.stringify(found);
}

/** Takes a path as a roll formula or a token's bar spells it, too: `@health.value`. @param {string} typed */
function cleanPath(typed) {
  const path = typed.trim().replace(/^(@|actor\.)/, "");
  return !path || /^(system|flags)\./.test(path) ? path : `system.${path}`;
}

/** @param {FormData} data */
async function save(data) {
  const mapped = paths();
  for (const kind of /** @type {const} */ (["stats", "bars"])) {
    const typed = [...data].filter(([name]) => name.startsWith(`${kind}.`));
    const entries = typed.map(([name, path]) => [name.slice(kind.length + 1), cleanPath(String(path))]);
    if (typed.length) mapped[kind] = Object.fromEntries(entries.filter(([, path]) => path));
  }
  if (JSON.stringify(mapped) !== JSON.stringify(paths())) await game.settings.set(MODULE, "paths", mapped);
  for (const key of /** @type {const} */ (["table", "pairing"])) {
    const value = String(data.get(key)).trim();
    if (value !== game.settings.get(MODULE, key)) await game.settings.set(MODULE, key, value);
  }
  ui.notifications?.info(t("Form.Saved"));
}
