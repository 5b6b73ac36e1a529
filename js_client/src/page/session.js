/** What the views share: the table as the server has it, the GM's choices on this page, and the way to ask. */

import { RequestError } from "../connection/index.js";

/** @import { Connection } from "../connection/index.js" */
/** @import { Card, Description, Draft, Request, Update } from "../connection/protocol.js" */

/**
 * `choice` is the attacker and the targets; `sample` is a sample fight that was started on this page.
 * @typedef {"description" | "combatants" | "pending" | "clock" | "options" | "history" | "choice" | "sample" | "reply"} Topic
 * @typedef {{cards?: Card[], problem?: string, suggestions?: string[]}} Reply
 */

const GM = { id: "gm-page", name: "GM", gm: true };
const NOT_SENT = "Not connected to the server, so nothing was sent.";
const NAME_ORDER = new Intl.Collator(undefined, { numeric: true });
const READS = ["describe", "history", "odds", "complete"];
/** @type {Topic[]} */
const WHOLE_TABLE = ["combatants", "pending", "clock", "options", "history"];

export class Session {
  /** @type {Set<string>} */
  targets = new Set();
  /** @type {string | undefined} */
  attacker;
  /** @type {Reply | undefined} */
  reply;

  #connection;
  /** @type {Description | undefined} */
  #description;
  /** @type {Promise<void> | undefined} */
  #describing;
  /** @type {{topics: Topic[], listener: () => void}[]} */
  #listeners = [];
  #seq = 0;

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
    this.table = connection.table;
    connection.on("welcome", ({ seq }) => {
      this.#seq = seq;
      if (this.reply?.problem === NOT_SENT) this.tell(undefined);
      this.#describing = this.#describe();
    });
    connection.on("update", (update, request) => this.#updated(update, request));
  }

  /** No view is told anything before the description has come. */
  get description() {
    return /** @type {Description} */ (this.#description);
  }

  /**
   * @param {Topic[]} topics
   * @param {() => void} listener Called once for a change, however many of its topics that touched.
   */
  on(topics, listener) {
    this.#listeners.push({ topics, listener });
  }

  /** Player characters first, each side by name, with Guard 2 before Guard 10. */
  roster() {
    return [...this.table.combatants.values()].sort(
      (a, b) => Number(b.pc) - Number(a.pc) || NAME_ORDER.compare(a.name, b.name),
    );
  }

  targeted() {
    return this.roster().filter(({ key }) => this.targets.has(key));
  }

  /** @param {Iterable<string>} keys */
  target(keys) {
    this.targets = new Set(keys);
    this.#announce(["choice"]);
  }

  /** @param {string | undefined} key */
  attackWith(key) {
    this.attacker = key;
    this.#announce(["choice"]);
  }

  /** @param {Reply | undefined} reply */
  tell(reply) {
    this.reply = reply;
    this.#announce(["reply"]);
  }

  /**
   * A change that was on its way when the link fell is sent again. A new one is refused meanwhile: a GM who
   * sees nothing happen clicks again, and every click would land on the server's return.
   * @param {Draft} draft
   * @returns {Promise<Update>} Rejects with a RequestError.
   */
  async request(draft) {
    if (this.#connection.state !== "connected") {
      throw new RequestError({
        code: "offline",
        message: NOT_SENT,
      });
    }
    return this.#connection.request(draft, { keep: !READS.includes(draft.type) });
  }

  /**
   * Sends a request that has no form of its own to show an error in.
   * @param {Draft} draft
   * @returns {Promise<boolean>} Whether it was carried out.
   */
  async act(draft) {
    try {
      const { cards } = await this.request(draft);
      // Cards of an entry appear in the history.
      const passing = cards.filter(({ seq }) => seq === null);
      this.tell(passing.length ? { cards: passing } : undefined);
      return true;
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      this.tell({ problem: error.message, suggestions: error.suggestions });
      return false;
    }
  }

  /**
   * @param {string} text A `/vb` line.
   * @param {string[]} [keys] They stand for Foundry's selected and targeted tokens.
   * @param {string | null} [id]
   */
  say(text, keys = [], id = null) {
    return this.act({ type: "chat", id: id ?? undefined, text, user: GM, selected: keys, targeted: keys });
  }

  /**
   * Fills the table and sets up an attack, so that the first hit is one more click.
   * @param {string} ruleset
   */
  async startSample(ruleset) {
    if (!(await this.act({ type: "sample", ruleset }))) return;
    await this.#describing;
    const fighters = [...this.table.combatants.values()];
    // A hit on a player character may wait for a reaction, which makes a poor first sight.
    const target = fighters.find(({ pc }) => !pc) ?? fighters[0];
    this.attacker = fighters.find((fighter) => fighter !== target)?.key;
    this.targets = new Set(target ? [target.key] : []);
    this.#announce(["choice", "sample"]);
  }

  async #describe() {
    // If the link falls first, the next welcome asks again.
    const description = (await this.request({ type: "describe" }).catch(() => undefined))?.description;
    if (!description) return;
    // After a reconnect it is the same, and a half-filled form should stay as it is.
    const same = JSON.stringify(description) === JSON.stringify(this.#description);
    this.#description = description;
    this.#announce(same ? WHOLE_TABLE : ["description", ...WHOLE_TABLE]);
  }

  /** @type {(update: Update, request: Request | null) => void} */
  #updated(update, request) {
    if (request && READS.includes(request.type)) return;
    const touched = {
      combatants: update.combatants.length || update.removed?.length,
      pending: true,
      clock: update.clock,
      options: update.options,
      history: update.seq !== this.#seq,
    };
    this.#seq = update.seq;
    if (this.table.ruleset !== this.#description?.ruleset) this.#describing = this.#describe();
    else this.#announce(WHOLE_TABLE.filter((topic) => touched[/** @type {keyof typeof touched} */ (topic)]));
  }

  /** @param {Topic[]} changed */
  #announce(changed) {
    if (!this.#description) return;
    const { combatants } = this.table;
    for (const key of this.targets) if (!combatants.has(key)) this.targets.delete(key);
    if (!combatants.has(this.attacker ?? "")) this.attacker = undefined;
    for (const { topics, listener } of this.#listeners) {
      if (topics.some((topic) => changed.includes(topic))) listener();
    }
  }
}
