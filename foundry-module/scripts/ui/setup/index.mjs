/** Getting a world going: the connection's badge and window, the first run, and the self-test. */

import { tell } from "../../lib/dom.mjs";
import { setting } from "../../lib/settings.mjs";
import { registerMenu } from "../window.mjs";
import { showBadge } from "./badge.mjs";
import { openConnectionWindow } from "./connection-window.mjs";
import { openWelcome } from "./lazy.mjs";

export function register() {
  registerMenu("connectionMenu", "Connection.Menu", "fa-solid fa-plug", openConnectionWindow);
  registerMenu("welcomeMenu", "Welcome.Menu", "fa-solid fa-flag", openWelcome);
  Hooks.on("renderPlayers", showBadge);
}

/** Welcome a new world's GM, and clear up after a self-test whose tab was closed. */
export function startSetup() {
  if (!setting("welcomed") && game.user.can("SETTINGS_MODIFY")) openWelcome().catch(tell);
  const left = [...game.scenes, ...game.actors].filter((one) => one.getFlag("piton", "selfTest") === game.user.id);
  if (left.length) import("../../self-test/stage.mjs").then(({ strike }) => strike(left)).catch(tell);
}
