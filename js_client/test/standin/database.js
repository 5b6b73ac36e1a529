// The base of every document, and this browser's copy of the world. As in Foundry, a write runs its `pre` hook
// here, goes to the server, and comes back to every browser.
import { Hooks } from "./hooks.js";
import { migrate, schemaOf, validate } from "./schemas.js";
import { diffObject, expandObject, fault, getProperty, mergeObject, randomID, strict } from "./utils.js";

export const byUuid = new Map();
const waiting = new Map();
let socket;

export class Document {
  constructor(type, data, parent = null) {
    Object.assign(this, { documentName: type, parent, _source: mergeObject(schemaOf(type), data) });
    this.prepareData();
  }

  /** Copies the source onto the document. A subclass, or a system's, then derives what it needs. */
  prepareData() {
    for (const [key, value] of Object.entries(structuredClone(this._source))) {
      Object.defineProperty(this, key, { value, writable: true, configurable: true, enumerable: true });
    }
  }

  get id() {
    return this._id;
  }

  get uuid() {
    return [this.parent?.uuid, this.documentName, this.id].filter(Boolean).join(".");
  }

  get isOwner() {
    return this.parent?.isOwner ?? game.user.isGM;
  }

  toObject() {
    return structuredClone(this._source);
  }

  getFlag(scope, key) {
    if (!["core", "world", game.system.id, "vttbridge"].includes(scope))
      fault(`Flag scope "${scope}" is not valid`);
    return getProperty(this.flags, `${scope}.${key}`);
  }

  setFlag(scope, key, value) {
    return this.update({ [`flags.${scope}.${key}`]: value });
  }

  updateSource(changes) {
    validate(this.documentName, expandObject(changes));
    mergeObject(this._source, expandObject(changes));
    this.prepareData();
  }

  async update(data, options = {}) {
    const changes = expandObject(JSON.parse(JSON.stringify(data)));
    validate(this.documentName, changes);
    if (!Hooks.call(`preUpdate${this.documentName}`, this, changes, options, game.user.id)) return undefined;
    const differences = diffObject(this._source, changes);
    if (!Object.keys(differences).length) return undefined;
    return write(this, { action: "update", uuid: this.uuid, data: differences, options });
  }

  async delete(options = {}) {
    if (!Hooks.call(`preDelete${this.documentName}`, this, options, game.user.id)) return undefined;
    return write(this, { action: "delete", uuid: this.uuid, options });
  }

  createEmbeddedDocuments(type, list, options = {}) {
    return Promise.all(list.map((data) => create(type, data, this, options)));
  }

  async updateEmbeddedDocuments(type, list, options = {}) {
    return Promise.all(list.map((data) => this.#embedded(type, data._id).update(data, options)));
  }

  async deleteEmbeddedDocuments(type, ids, options = {}) {
    return Promise.all(ids.map((id) => this.#embedded(type, id).delete(options)));
  }

  #embedded(type, id) {
    return byUuid.get(`${this.uuid}.${type}.${id}`) ?? fault(`${type} "${id}" does not exist!`);
  }
}
Object.setPrototypeOf(Document.prototype, strict("A document", {}));

/** The live collection of one type of document under one parent. */
export function collection(type, parent = null, extras = {}) {
  const all = () =>
    [...byUuid.values()].filter((each) => each.documentName === type && each.parent === parent);
  const get = (id) => byUuid.get([parent?.uuid, type, id].filter((part) => part !== undefined).join("."));
  const members = { get, has: (id) => Boolean(get(id)), [Symbol.iterator]: () => all().values() };
  for (const name of ["filter", "find", "map", "some"])
    members[name] = (test) => all()[name]((each) => test(each));
  Object.defineProperties(members, {
    contents: { get: all },
    size: { get: () => all().length },
    ...Object.getOwnPropertyDescriptors(extras),
  });
  return strict(`The ${type} collection`, members);
}

export async function create(type, given, parent = null, options = {}) {
  const data = migrate(type, expandObject(JSON.parse(JSON.stringify(given))));
  validate(type, data);
  const draft = new CONFIG[type].documentClass(
    type,
    { ...data, _id: (options.keepId && data._id) || randomID() },
    parent,
  );
  if (!Hooks.call(`preCreate${type}`, draft, data, options, game.user.id)) return undefined;
  return write(draft, { action: "create", type, parent: parent?.uuid, data: draft._source, options });
}

function write(document, message) {
  if (!document.isOwner) fault(`${game.user.name} lacks permission to ${message.action} ${document.uuid}`);
  const ticket = randomID();
  send({ ...message, ticket });
  return new Promise((resolve, reject) => waiting.set(ticket, { resolve, reject }));
}

export const send = (message) => socket.send(JSON.stringify(message));
export const isIdle = () => waiting.size === 0;

export function load({ uuid, type, parent, data }) {
  byUuid.set(uuid, new CONFIG[type].documentClass(type, data, byUuid.get(parent)));
  return byUuid.get(uuid);
}

/** Applies a change that the server announced, and returns the document. */
export function receive({ action, ticket, reason, records, uuid, data, options, userId }) {
  const caller = waiting.get(ticket);
  waiting.delete(ticket);
  if (action === "refused") return void caller.reject(new Error(reason));
  const document = action === "create" ? records.map(load)[0] : byUuid.get(uuid);
  if (action === "update") document.updateSource(data);
  if (action === "delete")
    for (const key of byUuid.keys()) if (`${key}.`.startsWith(`${uuid}.`)) byUuid.delete(key);
  Hooks.callAll(
    `${action}${document.documentName}`,
    document,
    ...(action === "update" ? [data] : []),
    options,
    userId,
  );
  caller?.resolve(document);
}

/** Joins the world. What follows the first message is held back until `listen` is called. */
export async function connect(userId) {
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/${userId}`);
  const held = [];
  const joined = await new Promise((resolve) => {
    socket.onmessage = ({ data }) => resolve(held[held.push(JSON.parse(data)) - 1]);
  });
  const listen = (listener) => {
    socket.onmessage = ({ data }) => listener(JSON.parse(data));
    held.slice(1).forEach(listener);
  };
  return { ...joined, listen };
}
