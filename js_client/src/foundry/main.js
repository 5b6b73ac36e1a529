// The Foundry module. It sends the server facts and shows what comes back; it knows no rule.
import { api } from "./api.js";
import { watchAttacks } from "./attacks.js";
import { drawCards } from "./cards/draw.js";
import { postCards } from "./cards/post.js";
import { watchClock } from "./clock.js";
import { watchCommands } from "./commands.js";
import { SetupForm, openForm, showForm } from "./form.js";
import { link } from "./link.js";
import { openRelay } from "./relay.js";
import { watchSheets } from "./roster.js";
import { fieldset, registerSettings } from "./settings.js";
import { showStatus } from "./status.js";
import { MODULE } from "./text.js";
import { keepTokensTrue } from "./tokens.js";
import { settleTable } from "./welcome.js";

Hooks.once("init", () => {
  registerSettings({
    form: SetupForm,
    onAddress: () => link.open(),
    onMapping() {
      link.resync();
      openForm()?.render();
    },
  });
  drawCards();
  Object.assign(game.modules.get(MODULE) ?? {}, { api });
});

Hooks.once("ready", () => {
  watchCommands();
  watchAttacks();
  openRelay();
  if (game.user.isGM) {
    showStatus(showForm);
    postCards();
    settleTable();
    watchSheets();
    watchClock();
    keepTokensTrue();
    link.on("update", (update) => Hooks.callAll("vttbridge.update", update));
    link.open();
    if (!link.connection && !fieldset()) showForm();
  }
  Hooks.callAll("vttbridge.ready", api);
});
