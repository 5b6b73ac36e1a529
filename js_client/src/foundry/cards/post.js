// Puts cards into the chat log, each once.
import { newId } from "../../connection/index.js";
import { link } from "../link.js";
import { inTurn } from "../queue.js";
import { postedSeq } from "../storage.js";
import { MODULE, element, t } from "../text.js";
import { planMessages } from "./plan.js";
import { fetchAround, forgetFetches, remember } from "./store.js";

/**
 * @import { Card, Request, RequestError, Update, User } from "../../connection/protocol.js"
 * @import { Plan } from "./plan.js"
 */

// After an evening played on the GM's page, Foundry's log gets only the end of it.
const MOST_ENTRIES_CAUGHT_UP = 20;

/**
 * Each entry's cards, until they are seen in the log. Whichever tab is the writer posts them.
 * @type {Map<number, Card[]>}
 */
const unposted = new Map();

export function postCards() {
  let heldFor = "";
  link.on("welcome", ({ cards, table, seq: latest }) => {
    if (table !== heldFor || [...unposted.keys()].some((seq) => seq > latest)) unposted.clear();
    heldFor = table;
    forgetFetches();
    hold(cards);
    for (const seq of [...unposted.keys()].slice(0, -MOST_ENTRIES_CAUGHT_UP)) unposted.delete(seq);
  });
  link.onWriter(() => {
    inTurn(renewEpoch);
    inTurn(catchUp);
    postWaitingQuestions();
  });
  link.on("update", updated);
  link.on("error", refused);
  Hooks.on("createChatMessage", (message) => {
    const seq = postingOf(message)?.seq;
    if (seq == null || link.writer) return;
    // The writer posts in order, so it is done with every earlier entry.
    for (const held of unposted.keys()) if (held < seq) unposted.delete(held);
    if (link.connection) postedSeq.set(link.connection.table.name, seq - 1);
  });
}

/**
 * What a message stands for. A player can put anything in a message's flags.
 * @param {ChatMessage.Implementation} message
 */
export function postingOf(message) {
  return message.author?.isGM ? message.getFlag(MODULE, "posting") : undefined;
}

/**
 * A private card in the module's own words.
 * @param {string} text
 * @param {string} [id]
 */
export function tellGm(text, id = newId()) {
  postReply([{ ...blankCard(id), text }]);
}

/**
 * @param {Update} update
 * @param {Request | null} request
 */
function updated(update, request) {
  hold(update.cards);
  remember(update.history?.flatMap(({ cards }) => cards) ?? []);
  if (request) {
    const reads = update.cards.filter(({ seq }) => seq == null);
    const named = reads.map((card, place) => ({ ...card, id: `${request.id}:${place}` }));
    postReply(named, userOf(request));
  }
  if (!link.writer) return;
  inTurn(catchUp);
  if (update.undone?.length || update.restored?.length) inTurn(() => markUndone(update));
}

/**
 * @param {RequestError} error
 * @param {Request} request
 */
function refused(error, request) {
  if (error.code === "offline") return;
  // Every GM tab sends an attack, so its refusal gets an id that they all share.
  const forwarded = request.type === "hit" || request.type === "roll";
  const id = `error:${forwarded ? request.id : newId()}`;
  const user = userOf(request);
  const buttons = error.suggestions.map((text) => ({ label: text, text, keys: [], id: null }));
  const about = request.type === "combatant" ? t("Note.Sheet", { name: String(request.name) }) + " " : "";
  const card = { ...blankCard(id), text: about + error.message, buttons };
  if (!user || user.gm) return postReply([card]);
  postReply([{ ...card, audience: "owner", users: [user.id] }], user);
  // A player's attack that is lost must not be lost unseen.
  if (forwarded) tellGm(t("Note.PlayersHit", { name: user.name, reason: error.message }), `${id}:gm`);
}

/** @type {(id: string) => Card} */
const blankCard = (id) => ({
  id,
  seq: null,
  audience: "gm",
  users: [],
  text: "",
  steps: [],
  buttons: [],
  question: null,
});

/** @param {Card[]} cards */
function hold(cards) {
  const stored = cards.filter(({ seq }) => seq != null);
  remember(stored);
  for (const [seq, entry] of Map.groupBy(stored, (card) => Number(card.seq))) unposted.set(seq, entry);
}

/**
 * Cards of no entry reach only the tab that asked, so that tab posts them.
 * @param {Card[]} cards
 * @param {User} [asker]
 */
function postReply(cards, asker) {
  if (!cards.length) return;
  remember(cards);
  const plans = planMessages(cards, link.connection?.table.pending ?? []);
  const forPlayer = (/** @type {Plan} */ plan) => asker?.gm === false && Array.isArray(plan.readers);
  inTurn(() => post(plans.map((plan) => ({ ...plan, playersOnly: forPlayer(plan) }))));
}

/** @param {Request} request */
const userOf = (request) => /** @type {User | undefined} */ (request.user);

async function catchUp() {
  const connection = link.connection;
  if (!connection?.writer) return;
  const upTo = connection.seq ?? 0;
  for (const seq of [...unposted.keys()].sort((a, b) => a - b)) {
    if (!link.writer) return;
    const cards = unposted.get(seq) ?? [];
    unposted.delete(seq);
    await post(planMessages(cards, connection.table.pending));
  }
  postedSeq.set(connection.table.name, upTo);
  for (const { message, posting } of postings()) {
    const closed = !connection.table.pending.some(({ id }) => id === posting.question?.id);
    if (posting.question && closed !== Boolean(posting.closed)) await amend(message, { closed });
  }
}

/** A question must be answerable even if the log was cleared, or it was asked before pairing. */
async function postWaitingQuestions() {
  for (const { id, seq } of link.connection?.table.pending ?? []) {
    const cards = (await fetchAround(seq)).filter(({ question }) => question === id);
    inTurn(async () => link.writer && post(planMessages(cards, link.connection?.table.pending ?? [])));
  }
}

/** Entries are counted from 1 again on a new table, or on one restored from a backup. */
async function renewEpoch() {
  const { table, seq } = link.connection ?? {};
  const sameTable = game.settings.get(MODULE, "epoch").startsWith(`${table?.name}#`);
  const continues = sameTable && postings().every(({ posting }) => (posting.seq ?? 0) <= (seq ?? 0));
  if (link.writer && !continues) await game.settings.set(MODULE, "epoch", `${table?.name}#${newId()}`);
}

/** @param {Update} update */
async function markUndone({ undone = [], restored = [] }) {
  for (const { message, posting } of postings()) {
    if (undone?.includes(Number(posting.seq))) await amend(message, { undone: true });
    else if (restored?.includes(Number(posting.seq))) await amend(message, { undone: false });
  }
}

/** This table's messages. */
function postings() {
  const epoch = game.settings.get(MODULE, "epoch");
  return game.messages.contents.flatMap((message) => {
    const posting = postingOf(message);
    return posting?.epoch === epoch ? [{ message, posting }] : [];
  });
}

/**
 * @param {ChatMessage.Implementation} message
 * @param {{closed?: boolean, undone?: boolean}} changes
 */
function amend(message, changes) {
  return message.update(/** @type {{}} */ ({ flags: { [MODULE]: { posting: changes } } }));
}

/** @param {Plan[]} plans */
async function post(plans) {
  const posted = new Set(postings().map(({ posting }) => posting.id));
  const epoch = game.settings.get(MODULE, "epoch");
  const gms = game.users.filter((user) => user.isGM).map(({ id }) => id);
  for (const { readers, ...posting } of plans) {
    if (posted.has(posting.id)) continue;
    const named = Array.isArray(readers) ? readers.filter((id) => game.users.has(id)) : [];
    const lines = (posting.card?.text ?? t("Card.GmOnly")).split("\n");
    await ChatMessage.create({
      speaker: { alias: MODULE },
      content: lines.map((line) => element("p", {}, line).outerHTML).join(""),
      whisper: readers === "everyone" ? [] : [...new Set([...named, ...gms])],
      flags: { [MODULE]: { posting: { ...posting, epoch } } },
    });
  }
}
