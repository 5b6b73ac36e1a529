/** The dialog that adds a combatant or changes one. */

import { newId } from "../../connection/index.js";
import { html } from "../ui/dom.js";
import { openDialog } from "../ui/widgets.js";
import { fieldSet } from "./fields.js";
import { changes } from "./values.js";

/** @import { Session } from "../session.js" */
/** @import { Combatant } from "../../connection/protocol.js" */
/** @import { Field } from "../shapes.js" */

/** @type {Field[]} */
const IDENTITY = [
  { name: "name", label: "Name", type: "text", required: true },
  { name: "pc", label: "Player character", type: "flag", default: false },
  { name: "secret", label: "Secret from players", type: "flag", default: false },
];

/** @type {(session: Session, combatant?: Combatant) => void} */
export function editCombatant(session, combatant) {
  const identity = fieldSet(IDENTITY, { ...combatant });
  identity.element.classList.add("naming");
  const stats = fieldSet(session.description.stats, combatant?.stats ?? {});
  const body = [identity.element, html("h3", {}, "Stats"), stats.element];
  const frame = () => ({ type: "combatant", name: "", pc: false, secret: false, ...identity.read() });

  if (!combatant) {
    const key = newId();
    const add = () => session.request({ ...frame(), key, stats: stats.read() });
    openDialog("Add a combatant", body, ["Add", add]);
    return;
  }

  const { key } = combatant;
  const poolFields = session.description.pools.map(({ name, label }) => ({ name, label, type: "number" }));
  const pools = fieldSet(poolFields, combatant.pools);
  const before = { identity: identity.read(), stats: stats.read(), pools: pools.read() };

  async function save() {
    const newStats = changes(before.stats, stats.read());
    if (Object.keys({ ...newStats, ...changes(before.identity, identity.read()) }).length) {
      await session.request({ ...frame(), key, stats: newStats, partial: true });
    }
    const newPools = changes(before.pools, pools.read());
    if (Object.keys(newPools).length) await session.request({ type: "pools", key, pools: newPools });
  }

  const remove = () => session.request({ type: "remove", targets: [key] });
  body.push(html("h3", {}, "Right now"), pools.element);
  openDialog(`Edit ${combatant.name}`, body, ["Save", save], ["Remove", remove]);
}
