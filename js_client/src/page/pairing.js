/** How this tab knows its table and its token. The address bar keeps the table, and storage the token. */

import { parsePairing } from "../connection/index.js";
import { recall, remember } from "./storage.js";

const DEFAULT_TABLE = "default";

/**
 * Takes the token out of the address bar, where a shared screen or a bookmark would give it away.
 * @returns {import("../connection/pairing.js").Pairing & {table: string} | null} Null until the page is paired.
 */
export function takePairing() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const table = fields.get("table") || DEFAULT_TABLE;
  const token = fields.get("token") || recall(`token.${table}`);
  history.replaceState(null, "", address(table));
  const pairing = token ? parsePairing(address(table, token)) : null;
  return pairing && { ...pairing, table };
}

/**
 * Keeps a token that the server has accepted. Each table has its own, since a key may be for one table alone.
 * @param {{table: string, token: string}} pairing
 */
export function keepPairing({ table, token }) {
  remember(`token.${table}`, token);
}

/** @param {string} table */
export function forgetPairing(table) {
  remember(`token.${table}`, undefined);
  location.reload();
}

/**
 * @param {string} table
 * @param {string} token
 */
export function openTable(table, token) {
  location.assign(address(table, token));
}

/**
 * Opens what a pairing code names, on this server: its address may be one that only the server's own computer
 * can reach.
 * @param {string} code A pairing code, or its token alone.
 */
export function openCode(code) {
  const pairing = parsePairing(code);
  const token = pairing?.token ?? code.trim();
  if (!pairing && /\s|:\/\//.test(token))
    throw new Error("That is not a pairing code. Copy the whole link, with its #token=.");
  const current = new URLSearchParams(location.hash.slice(1)).get("table");
  openTable(pairing?.table ?? current ?? DEFAULT_TABLE, token);
}

/** @type {(table: string, token?: string) => string} */
function address(table, token) {
  const fields = new URLSearchParams({ ...(token && { token }), ...(table !== DEFAULT_TABLE && { table }) });
  return location.origin + location.pathname + (fields.size ? `#${fields}` : "");
}
