// Stands in for Foundry's server: it serves the page and the module, keeps the documents, and tells every
// browser of each change in one order. It prints its port.
// Usage: node server.js FOLDER, which holds world.json, modules/vttbridge/ and optionally system.js, and
// cert.pem with key.pem for HTTPS.
import { existsSync, readFileSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { WebSocketServer } from "ws";
import { mergeObject } from "./utils.js";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
const ROOTS = { standin: fileURLToPath(new URL(".", import.meta.url)), data: process.argv[2] };
const read = (name) => readFileSync(join(ROOTS.data, name));

const { documents: seeded, ...world } = JSON.parse(read("world.json"));
const manifest = JSON.parse(read("modules/vttbridge/module.json"));
/** Each document's `{uuid, type, parent, data}`, parents first. */
const documents = new Map();
const users = new Map();

function add(type, parent, data) {
  const uuid = [parent, type, data._id].filter(Boolean).join(".");
  if (documents.has(uuid)) throw new Error(`The _id [${data._id}] already exists`);
  if (parent && !documents.has(parent)) throw new Error(`${parent} does not exist`);
  const { items = [], ...own } = data;
  const record = { uuid, type, parent, data: own };
  documents.set(uuid, record);
  const made = [record, ...items.flatMap((item) => add("Item", uuid, item))];
  // An unlinked token gets a copy of its actor. Foundry keeps only the difference.
  const base = type === "Token" && !data.actorLink && documents.get(`Actor.${data.actorId}`);
  if (!base) return made;
  const baseItems = [...documents.values()].filter(
    (each) => each.parent === base.uuid && each.type === "Item",
  );
  const copy = structuredClone({ ...base.data, items: baseItems.map((item) => item.data) });
  return [...made, ...add("Actor", uuid, copy)];
}

function apply({ action, type, parent, uuid, data }) {
  if (action === "create") return { records: add(type, parent, data) };
  if (!documents.has(uuid)) throw new Error(`${uuid} does not exist!`);
  if (action === "update") mergeObject(documents.get(uuid).data, data);
  else for (const key of documents.keys()) if (`${key}.`.startsWith(`${uuid}.`)) documents.delete(key);
  return {};
}

function broadcast(message, except) {
  for (const socket of users.keys()) if (socket !== except) socket.send(JSON.stringify(message));
}

function receive(socket, message) {
  const userId = users.get(socket);
  if (message.action === "emit") {
    if (manifest.socket && message.channel === "module.vttbridge") broadcast({ ...message, userId }, socket);
    return;
  }
  try {
    broadcast({ ...message, ...apply(message), userId });
  } catch (error) {
    socket.send(JSON.stringify({ action: "refused", ticket: message.ticket, reason: error.message }));
  }
}

function serve(request, response) {
  const [, root, ...rest] = new URL(request.url, "http://localhost").pathname.split("/");
  const file = root === "game" ? join(ROOTS.standin, "index.html") : join(ROOTS[root] ?? ROOTS.data, ...rest);
  if (!rest.length && root !== "game") return response.writeHead(204).end();
  if (!existsSync(file)) return response.writeHead(404).end();
  response
    .writeHead(200, { "content-type": TYPES[extname(file)] ?? "application/json" })
    .end(readFileSync(file));
}

for (const { type, parent, data } of seeded) add(type, parent, data);
const secure = existsSync(join(ROOTS.data, "cert.pem"));
const server = secure
  ? https.createServer({ cert: read("cert.pem"), key: read("key.pem") }, serve)
  : http.createServer(serve);

new WebSocketServer({ server }).on("connection", (socket, request) => {
  const userId = request.url.slice(1);
  const announce = (active) =>
    [...users.values()].includes(userId) || broadcast({ action: "presence", userId, active });
  announce(true);
  users.set(socket, userId);
  const state = { world, manifest, records: [...documents.values()], online: [...users.values()] };
  socket.send(JSON.stringify({ action: "join", ...state }));
  socket.on("message", (text) => receive(socket, JSON.parse(text)));
  socket.on("close", () => {
    users.delete(socket);
    announce(false);
  });
});
server.listen(0, "127.0.0.1", () => console.log(server.address().port));
process.stdin.on("end", () => process.exit()).resume();
