/** Light or dark. The page follows the device until the GM picks the other one. */

import { recall, remember } from "./storage.js";

const root = document.documentElement;

export function restoreTheme() {
  root.dataset.theme = recall("theme") ?? "";
}

export function switchTheme() {
  const device = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (root.dataset.theme || device) === "dark" ? "light" : "dark";
  root.dataset.theme = next === device ? "" : next;
  remember("theme", root.dataset.theme);
}
