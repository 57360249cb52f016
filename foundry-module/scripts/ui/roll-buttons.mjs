/** The buttons on cards that are about the game system's rolls. */

import { ask } from "../lib/ask-referee.mjs";
import { post } from "../lib/channel.mjs";
import { button, el } from "../lib/dom.mjs";
import { t } from "../lib/i18n.mjs";
import { setting } from "../lib/settings.mjs";
import { at } from "../read/data-paths.mjs";
import { owns } from "../read/tokens.mjs";
import { callGame } from "../referee/game-dice.mjs";
import { mayReplay } from "../referee/rerolls.mjs";

/** @import { Entry } from "../../types/ledger" */
/** @import { GameRoll } from "../../types/wire" */

/** Marks a card's button that any later outcome may take away. */
export const LIVE = { "data-live": true };

/** @param {HTMLElement} pressed */
const row = (pressed) => el("div", { class: "piton-buttons" }, pressed);

/** @type {(token: TokenDocument) => boolean} */
const isInspired = (token) =>
  Boolean(setting("reading")?.inspiration && at(token?.actor, setting("reading").inspiration));

/**
 * The new roll carries the old one's id, so the referee takes it for a reroll.
 * @param {TokenDocument} token
 * @param {Entry} entry
 * @param {GameRoll} check
 */
async function spendInspiration(token, entry, { name, dc, id }) {
  if (!isInspired(token) || !mayReplay(token.parent, entry, token.id)) throw new Error(t("Refused.stale"));
  const roll = await callGame(token, { name, dc: dc ?? 0, purpose: "", secret: false }, id, setting("rollDialog"));
  if (roll) await token.actor.update({ [setting("reading").inspiration]: false });
}

/**
 * A button for each of this user's heroes who has just failed a check, and has inspiration to spend.
 * @param {SceneDocument} scene
 * @param {Entry} entry
 */
export function drawInspiration(scene, entry) {
  if (!entry.by) return [];
  const checks = entry.cards.flatMap(({ secret, rolls }) => (secret ? [] : rolls.flatMap(({ check }) => check ?? [])));
  const last = [...new Map(checks.map((check) => [check.token, check])).values()];
  return last.flatMap((check) => {
    const token = scene.tokens.get(check.token);
    const failed = check.total !== null && check.total < (check.dc ?? 0);
    if (!failed || !owns(scene, game.user, check.token) || !isInspired(token)) return [];
    if (!mayReplay(scene, entry, check.token)) return [];
    const pressed = button(t("Dice.Inspiration"), () => spendInspiration(token, entry, check), LIVE);
    return [el("div", { class: "piton-buttons" }, last.length > 1 && el("small", {}, token.name), pressed)];
  });
}

/**
 * The button on a card about a roll that was cancelled, or about a reroll that came too late.
 * @param {Foundry} message
 */
export function drawRollButton({ id, flags: { piton }, whisper }) {
  if (piton.owed && whisper.includes(game.user.id)) return [row(button(t("Dice.Roll"), () => post("seated", {})))];
  return piton.reroll && game.user.isGM ? [row(button(t("Dice.UseReroll"), () => ask("reroll", { card: id })))] : [];
}
