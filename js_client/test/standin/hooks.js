import { fault, strict } from "./utils.js";

const CORE = `init setup ready chatMessage renderChatMessageHTML renderPlayers renderTokenHUD updateWorldTime
  userConnected combatStart combatRound combatTurn`.split(/\s+/);
const DOCUMENT =
  /^(pre(Create|Update|Delete)|create|update|delete)(Actor|ActiveEffect|ChatMessage|Combat|Combatant|Item|Scene|Setting|Token)$/;

const listeners = new Map();

function on(name, listener) {
  // A system's or a module's own hooks have a dot in their names.
  if (!CORE.includes(name) && !DOCUMENT.test(name) && !name.includes("."))
    fault(`the ${name} hook is not modelled`);
  listeners.set(name, [...(listeners.get(name) ?? []), listener]);
}

function run(listener, details) {
  try {
    return listener(...details);
  } catch (error) {
    console.error(error.stack);
  }
}

export const Hooks = strict("Hooks", {
  on,
  once(name, listener) {
    let fired = false;
    on(name, (...details) => (fired ? undefined : ((fired = true), listener(...details))));
  },
  call: (name, ...details) =>
    (listeners.get(name) ?? []).every((listener) => run(listener, details) !== false),
  callAll: (name, ...details) => (listeners.get(name) ?? []).forEach((listener) => run(listener, details)),
});
