// What a GM's browser remembers across a reload.
import { MODULE } from "./text.js";

/** @import { Store } from "../connection/connection.js" */

/** @param {string} name */
const keyOf = (name) => `${MODULE}:${game.world.id}:${name}`;

let latestPlace = 0;

/** One item a request, so that two tabs never overwrite each other's. @type {Store} */
export const outbox = {
  load: () =>
    Object.keys(localStorage)
      .filter((key) => key.startsWith(keyOf("outbox:")))
      .map((key) => JSON.parse(localStorage[key]))
      .sort((a, b) => a.place - b.place)
      .map(({ request }) => request),
  add(request) {
    latestPlace = Math.max(latestPlace + 1, Date.now() * 1000);
    const key = keyOf(`outbox:${request.id}`);
    if (!localStorage.getItem(key))
      localStorage.setItem(key, JSON.stringify({ place: latestPlace, request }));
  },
  remove: (id) => localStorage.removeItem(keyOf(`outbox:${id}`)),
};

/** The latest entry whose cards are in the chat log. */
export const postedSeq = {
  /** @param {string} table */
  get: (table) => JSON.parse(localStorage.getItem(keyOf(`seq:${table}`)) ?? "null") ?? undefined,
  /** @type {(table: string, seq: number) => void} */
  set: (table, seq) => localStorage.setItem(keyOf(`seq:${table}`), String(seq)),
};

/** Whether this tab was the writer when the server last said. */
export const wasWriter = {
  get: () => sessionStorage.getItem(keyOf("writer")) !== "false",
  /** @param {boolean} writer */
  set: (writer) => sessionStorage.setItem(keyOf("writer"), String(writer)),
};
