import { decode, encode } from "@msgpack/msgpack";

/** @import { ServerFrame } from "./protocol.js" */

/** @param {Record<string, unknown>} frame */
export function encodeFrame(frame) {
  return /** @type {Uint8Array<ArrayBuffer>} */ (encode(portable(frame), { ignoreUndefined: true }));
}

/** @param {ArrayBuffer} bytes */
export function decodeFrame(bytes) {
  return /** @type {ServerFrame} */ (decode(bytes));
}

/**
 * msgpack would send a Set or a Map empty, and half an emoji as bytes that are not UTF-8.
 * @param {unknown} value
 * @returns {unknown}
 */
function portable(value) {
  if (typeof value === "string") return value.toWellFormed();
  if (value === null || typeof value !== "object" || value instanceof Uint8Array) return value;
  if (Array.isArray(value) || value instanceof Set) return [...value].map(portable);
  const entries = value instanceof Map ? [...value] : Object.entries(value);
  return Object.fromEntries(entries.map(([key, item]) => [portable(key), portable(item)]));
}

/** An id for a request. `crypto.randomUUID` is missing from pages served over plain HTTP. */
export function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
