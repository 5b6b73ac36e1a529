/** The GM's page: pairs with the server, then hands each part of index.html to its view. */

import { Connection } from "../connection/index.js";
import { keepPairing, takePairing } from "./pairing.js";
import { Session } from "./session.js";
import { restoreTheme } from "./theme.js";
import { byId } from "./ui/dom.js";
import { singleClicks } from "./ui/widgets.js";
import { showAttack } from "./views/attack.js";
import { showClock } from "./views/clock.js";
import { showCommandLine } from "./views/command-line.js";
import { askForPairing, showWaiting } from "./views/gate.js";
import { showIdentity, showTools } from "./views/header.js";
import { showHistory } from "./views/history.js";
import { acceptDrops } from "./views/import.js";
import { showQuestions } from "./views/questions.js";
import { showReply } from "./views/reply.js";
import { showRoster } from "./views/roster.js";
import { showStart } from "./views/start.js";

/** @param {NonNullable<ReturnType<typeof takePairing>>} pairing */
function join(pairing) {
  const connection = new Connection({ ...pairing, client: "GM's page" });
  const session = new Session(connection);

  showIdentity(byId("identity"), session, pairing);
  showClock(byId("clock"), session);
  showTools(byId("tools"), byId("offline"), session, connection);
  showStart(byId("start"), session);
  showRoster(byId("roster"), session);
  showAttack(byId("attack"), session);
  showQuestions(byId("questions"), session);
  showHistory(byId("history"), session);
  showReply(byId("reply"), session, showCommandLine(byId("command"), session));
  acceptDrops(byId("drop"), session);
  // Not the clock, whose buttons are meant to be clicked in quick succession.
  for (const id of ["start", "fight", "reply"]) singleClicks(byId(id));

  session.on(["combatants"], () => {
    const empty = session.table.combatants.size === 0;
    byId("gate").hidden = true;
    byId("table").hidden = false;
    byId("start").hidden = !empty;
    byId("fight").hidden = byId("clock").hidden = empty;
  });
  connection.on("welcome", () => keepPairing(pairing));
  connection.on("state", (state) => {
    if (state === "offline" && byId("table").hidden) showWaiting(byId("gate"), connection.refusal);
    if (state !== "refused") return;
    byId("table").hidden = true;
    askForPairing(byId("gate"), connection.refusal);
  });
  // A tablet that wakes should not sit out the rest of a long back-off.
  document.addEventListener("visibilitychange", () => connection.state === "offline" && connection.start());
  connection.start();
}

restoreTheme();
// A pairing link opened in this tab differs only in its fragment, for which a browser loads nothing.
addEventListener("hashchange", () => location.reload());
const pairing = takePairing();
if (pairing) join(pairing);
else askForPairing(byId("gate"));
