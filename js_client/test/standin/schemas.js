// The fields that each document may be given, with their defaults, by Foundry's generation.
import { fault } from "./utils.js";

const EFFECT = {
  name: "",
  img: null,
  description: "",
  disabled: false,
  statuses: [],
  system: {},
  origin: null,
};
const EFFECTS = {
  13: {
    ...EFFECT,
    changes: [],
    duration: {
      seconds: null,
      rounds: null,
      turns: null,
      startTime: null,
      startRound: null,
      startTurn: null,
      combat: null,
    },
  },
  14: {
    ...EFFECT,
    showIcon: 1,
    duration: { value: null, units: "seconds", expiry: null, expired: false },
    start: { time: 0, round: null, turn: null, combat: null },
  },
};
const SPEAKER = { scene: null, token: null, actor: null, alias: "" };
const SCHEMAS = {
  Actor: { name: "", type: "character", system: {}, ownership: {} },
  ChatMessage: {
    author: null,
    content: "",
    flavor: "",
    speaker: SPEAKER,
    whisper: [],
    blind: false,
    rolls: [],
    timestamp: 0,
  },
  Combat: { round: 0, turn: null, system: {} },
  Combatant: { sceneId: null, tokenId: null },
  Item: { name: "", type: "item", system: {} },
  Scene: { name: "" },
  Setting: { key: "", value: null },
  Token: { name: "", actorId: null, actorLink: false, hidden: false, disposition: -1 },
  User: { name: "", role: 1 },
};

export function schemaOf(type) {
  const fields = type === "ActiveEffect" ? EFFECTS[game.release.generation] : SCHEMAS[type];
  return structuredClone({ _id: null, flags: {}, ...fields });
}

/** Foundry drops or converts some of what this refuses. The module must not lean on that. */
export function validate(type, data) {
  const schema = schemaOf(type);
  for (const [key, value] of Object.entries(data)) {
    if (!(key in schema)) fault(`${type} has no field ${key}`);
    for (const inner of ["duration", "start", "speaker"].includes(key) ? Object.keys(value) : []) {
      if (!(inner in schema[key])) fault(`${type} has no field ${key}.${inner}`);
    }
  }
  if (type === "ActiveEffect" && data.name === "") fault("an effect's name may not be blank");
  const length = data.duration?.seconds ?? data.duration?.value ?? 0;
  if (!Number.isInteger(length) || length < 0) fault(`a duration of ${length} is not a whole number`);
  for (const id of data.whisper ?? []) if (!game.users.has(id)) fault(`a whisper to ${id}, who is no user`);
}

/** The migration that v14 documents for an effect's `changes`. */
export function migrate(type, data) {
  if (type !== "ActiveEffect" || game.release.generation < 14 || !data.changes) return data;
  const { changes, ...rest } = data;
  return { ...rest, system: { ...rest.system, changes } };
}
