/** @import { Adapter } from "./adapter.js" */

/** The game systems that have an adapter. Any other gets the generic one. @type {Adapter[]} */
export const ADAPTERS = [];
