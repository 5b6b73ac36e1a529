// The wire protocol's shapes, as protocol/README.md defines them.

export const PROTOCOL = 1;

/**
 * @typedef {{id: string, name: string, gm: boolean}} User
 * @typedef {Record<string, unknown>} Fields Stats, attack fields or options, by name.
 * @typedef {Record<string, number>} Pools
 * @typedef {Record<string, number | number[]>} Rolls Dice already rolled, by the roll's name.
 * @typedef {{type: string, id: string} & Record<string, unknown>} Request
 * @typedef {{type: string, id?: string} & Record<string, unknown>} Draft A request that may lack its id.
 */

/**
 * @typedef {object} Condition
 * @property {string} kind
 * @property {string} label
 * @property {number | null} seconds_left The most game time it can still last; null if open-ended.
 * @property {string} time_left
 * @property {string[]} penalties
 * @property {string} ends
 * @property {string} cause
 * @property {string} detail
 * @property {boolean} by_gm
 */

/**
 * @typedef {object} Combatant
 * @property {string} key
 * @property {string} name
 * @property {string} public_name
 * @property {boolean} pc
 * @property {boolean} secret
 * @property {string[]} owners
 * @property {Fields} stats
 * @property {string[]} missing
 * @property {Pools} pools
 * @property {Pools} full
 * @property {Condition[]} conditions
 * @property {string[]} notes
 */

/**
 * @typedef {object} Question
 * @property {string} id
 * @property {string} key
 * @property {number} seq
 * @property {"choice" | "roll" | "fact" | "approval" | "review"} kind
 * @property {string} text
 * @property {string[]} choices
 * @property {Record<string, string>} labels
 * @property {"number" | "text" | null} input
 * @property {"gm" | "owner"} audience
 * @property {string[]} users
 */

/**
 * @typedef {{who: string, label: string, text: string, basis: "page" | "base game" | "ruling" | "gm"}} Step
 * @typedef {{label: string, text: string, keys: string[], id: string | null}} Button
 *
 * @typedef {object} Card
 * @property {string} id
 * @property {number | null} seq
 * @property {"gm" | "owner" | "public"} audience
 * @property {string[]} users
 * @property {string} text
 * @property {Step[]} steps
 * @property {Button[]} buttons
 * @property {string | null} question
 */

/**
 * @typedef {object} Clock
 * @property {number} elapsed
 * @property {boolean} in_combat
 * @property {number | null} round
 * @property {number | null} segment
 * @property {string} text
 */

/**
 * @typedef {object} FieldDefinition
 * @property {string} name
 * @property {string} label
 * @property {string} help
 * @property {"number" | "flag" | "choice" | "text" | "damage" | "numbers" | "texts" | "number_map" | "records"} type
 * @property {boolean} required
 * @property {unknown} default
 * @property {boolean} main
 * @property {number | null} [min]
 * @property {number | null} [max]
 * @property {string[]} [choices]
 * @property {FieldDefinition[]} [fields]
 */

/**
 * @typedef {object} Description
 * @property {string} ruleset
 * @property {string} title
 * @property {number} round_seconds
 * @property {string} round_name
 * @property {number | null} segments
 * @property {FieldDefinition[]} stats
 * @property {FieldDefinition[]} attack
 * @property {FieldDefinition[]} options
 * @property {{name: string, label: string, counts_up: boolean}[]} pools
 * @property {{name: string, label: string, dice: string | null, faces: boolean}[]} rolls
 * @property {{kind: string, label: string}[]} conditions
 * @property {Fields} sample_attack
 * @property {{name: string, title: string}[]} rulesets
 * @property {{name: string, usage: string, help: string}[]} commands
 */

/**
 * @typedef {{seq: number, kind: string, summary: string, undone: boolean, cards: Card[]}} HistoryEntry
 *
 * @typedef {object} Welcome
 * @property {"welcome"} type
 * @property {string} version
 * @property {string} table
 * @property {number} seq
 * @property {string} ruleset
 * @property {Fields} options
 * @property {Clock} clock
 * @property {Combatant[]} combatants
 * @property {Question[]} pending
 * @property {Card[]} cards
 * @property {boolean} writer
 */

/**
 * @typedef {object} Update
 * @property {"update"} type
 * @property {string | null} [reply_to]
 * @property {number} seq
 * @property {Combatant[]} combatants
 * @property {Card[]} cards
 * @property {Question[]} pending
 * @property {boolean} [repeat]
 * @property {string[]} [removed]
 * @property {Clock} [clock]
 * @property {string} [ruleset]
 * @property {Fields} [options]
 * @property {number[]} [undone]
 * @property {number[]} [restored]
 * @property {string} [ignored]
 * @property {Record<string, Record<string, number>>} [odds]
 * @property {{label: string, attack: Fields}[]} [ladder]
 * @property {Description} [description]
 * @property {HistoryEntry[]} [history]
 * @property {string[]} [completions]
 */

/**
 * @typedef {{type: "error", reply_to: string | null, code: string, message: string, suggestions?: string[]}} ErrorFrame
 * @typedef {{type: "role", writer: boolean}} Role
 * @typedef {Welcome | Update | ErrorFrame | Role} ServerFrame
 */

/** A request that changed nothing. `code` is the server's, or `offline` when it could not be asked. */
export class RequestError extends Error {
  name = "RequestError";

  /** @param {{code: string, message: string, suggestions?: string[]}} error */
  constructor({ code, message, suggestions }) {
    super(message);
    this.code = code;
    this.suggestions = suggestions ?? [];
  }
}
