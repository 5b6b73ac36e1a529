// This tab's connection, which is replaced whenever the address changes. Only a GM's tab has one.
import { Connection, RequestError } from "../connection/index.js";
import { address, fieldset } from "./settings.js";
import { outbox, postedSeq, wasWriter } from "./storage.js";
import { systemAdapter } from "./system.js";
import { t } from "./text.js";

/**
 * @import { Events } from "../connection/connection.js"
 * @import { Draft } from "../connection/protocol.js"
 */

class Link {
  /** @type {Connection | null} */
  connection = null;
  /** @type {((connection: Connection) => void)[]} */
  #subscriptions = [];
  /** @type {(() => void)[]} */
  #duties = [];

  get connected() {
    return this.connection?.state === "connected";
  }

  /** Whether this is the one tab that writes to Foundry now. Until pairing is done, the table may be another world's. */
  get writer() {
    return Boolean(this.connection?.writer && fieldset());
  }

  /** Whether this tab speaks for Foundry. While the server is away, the last writer carries on. */
  get acting() {
    return this.connected ? this.writer : Boolean(this.connection && fieldset() && wasWriter.get());
  }

  /** @param {string} key */
  combatant(key) {
    return this.connection?.table.combatants.get(key);
  }

  /**
   * @template {keyof Events} Name
   * @param {Name} event
   * @param {(...details: Events[Name]) => void} listener
   */
  on(event, listener) {
    this.#subscriptions.push((connection) => connection.on(event, listener));
  }

  /** @param {() => void} duty Done on each connection as the writer, on taking the role over, and by `resync`. */
  onWriter(duty) {
    this.#duties.push(duty);
    this.on("welcome", () => this.writer && duty());
    this.on("role", () => this.writer && duty());
  }

  resync() {
    if (this.writer) for (const duty of this.#duties) duty();
  }

  open() {
    const old = this.connection;
    const where = game.user.isGM ? address() : null;
    this.connection =
      where &&
      new Connection({
        ...where,
        ruleset: systemAdapter()?.ruleset,
        since: postedSeq.get(where.table),
        writer: true,
        client: `Foundry (${game.user.name})`,
        store: outbox,
      });
    old?.stop();
    if (!this.connection) return;
    this.connection.on("welcome", ({ writer }) => wasWriter.set(writer));
    this.connection.on("role", wasWriter.set);
    for (const subscribe of this.#subscriptions) subscribe(this.connection);
    this.connection.start();
  }

  /**
   * Sends a request that is kept until it is answered. A refusal becomes a card, by the `error` event.
   * @param {Draft} draft
   */
  async send(draft) {
    return (await this.connection?.request(draft).catch(unlessFault)) ?? null;
  }

  /**
   * Asks for something that is not worth keeping while the server is away.
   * @param {Draft} draft
   */
  async read(draft) {
    if (!this.connection) throw new RequestError({ code: "offline", message: t("Problem.unpaired") });
    return this.connection.request(draft, { keep: false });
  }
}

/** @param {unknown} error */
export function unlessFault(error) {
  if (error instanceof RequestError) return null;
  throw error;
}

export const link = new Link();
