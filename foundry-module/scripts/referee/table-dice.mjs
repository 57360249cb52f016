/** Rolls the dice that the referee asks of this tab, with Foundry, so that physical and manual dice work. */

import { listen, post } from "../lib/channel.mjs";
import { host } from "../lib/host.mjs";
import { t } from "../lib/i18n.mjs";
import { setting } from "../lib/settings.mjs";
import { within } from "../lib/wait.mjs";
import { checkWhenAsked, giveUpChecks } from "./game-dice.mjs";

/** @typedef {{id: string, turn: string, count: number, faces: number, name: string, label: string}} Wanted */

/** A roll that takes longer than this is being made by hand, so its roller is told what it is for. */
const BY_HAND_MS = 150;

/** @type {Map<Foundry, string>} The rolls that this tab is waiting on, each with the intent that it is for. */
const waitedOn = new Map();

/** @param {string} id An intent whose dice are no longer wanted, so that its dice window closes. */
function giveUp(id) {
  giveUpChecks(id);
  for (const app of foundry.applications.instances.values())
    if ("roll" in app && waitedOn.get(app.roll) === id && waitedOn.delete(app.roll)) app.close();
}

export function rollWhenAsked() {
  listen("unwanted", ({ id }, sender) => sender.user.isGM && giveUp(id));
  listen("roll", async (/** @type {Wanted} */ { id, turn, count, faces, name, label }, sender) => {
    if (!sender.user.isGM) return;
    const formula = `${count}d${faces}`;
    const roll = new Roll(formula);
    waitedOn.set(roll, id);
    const rolling = roll.evaluate({ allowInteractive: true });
    if (!(await within(BY_HAND_MS, rolling))) host.notify("info", t("Dice.Wanted", { formula, name, label }));
    const values = (await rolling).dice[0].results.map((/** @type {{result: number}} */ die) => die.result);
    if (waitedOn.delete(roll)) post("rolled", { id, turn, values }, { tab: sender.tab });
  });
  checkWhenAsked();
  // A player who reloads with dice still to roll is asked for them again.
  if ((setting("tableDice") || setting("gameRolls")) && !game.user.isGM) post("seated", {});
}
