/** Rolls the dice that the referee asks of this tab, with Foundry, so that physical and manual dice work. */

import { listen, post } from "../lib/channel.mjs";
import { host } from "../lib/host.mjs";
import { t } from "../lib/i18n.mjs";
import { setting } from "../lib/settings.mjs";
import { within } from "../lib/wait.mjs";

/** @typedef {{id: string, turn: string, count: number, faces: number, name: string, label: string}} Wanted */

/** A roll that takes longer than this is being made by hand, so its roller is told what it is for. */
const BY_HAND_MS = 150;

export function rollWhenAsked() {
  listen("roll", async (/** @type {Wanted} */ { id, turn, count, faces, name, label }, sender) => {
    if (!sender.user.isGM) return;
    const formula = `${count}d${faces}`;
    const rolling = new Roll(formula).evaluate({ allowInteractive: true });
    if (!(await within(BY_HAND_MS, rolling))) host.notify("info", t("Dice.Wanted", { formula, name, label }));
    const values = (await rolling).dice[0].results.map((/** @type {{result: number}} */ die) => die.result);
    post("rolled", { id, turn, values }, { tab: sender.tab });
  });
  // A player who reloads with dice still to roll is asked for them again.
  if (setting("tableDice") && !game.user.isGM) post("seated", {});
}
