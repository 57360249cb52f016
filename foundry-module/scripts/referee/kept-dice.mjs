/** Dice that were rolled for an action which then could not be done. They count for the next try. */

import { RefusedError } from "../engine/client.mjs";
import { el } from "../lib/dom.mjs";
import { host } from "../lib/host.mjs";
import { t } from "../lib/i18n.mjs";
import { owns } from "../read/tokens.mjs";
import { gmIds, literal, whisper } from "../write/cards.mjs";

/** @import { Intent } from "../../types/ledger" */
/** @import { Roll } from "../../types/wire" */

/** After this long, a try is a new one. */
const KEPT_MS = 10 * 60 * 1000;

/** @type {{scene: string, roll: Roll, until: number}[]} */
let kept = [];

/**
 * Whether the rules have said no, so that to ask again would be of no use.
 * @param {unknown} error
 * @returns {error is RefusedError}
 */
export const isRuledOut = (error) =>
  error instanceof RefusedError && ["refused", "bad_input"].includes(error.kind ?? "");

/** @type {(intent: Intent) => Roll[]} */
export const keptFor = ({ scene, action }) =>
  kept.flatMap((one) =>
    one.scene === scene && action.tokens.includes(one.roll.token) && one.until > Date.now() ? [one.roll] : [],
  );

/**
 * Forget the kept dice of whoever has now rolled.
 * @param {string} scene
 * @param {Roll[]} rolls
 */
export function useUp(scene, rolls) {
  kept = kept.filter((one) => one.scene !== scene || !rolls.some(({ token }) => token === one.roll.token));
}

/**
 * Keep an action's dice, and tell the GM and whoever asked for it what became of them.
 * @param {SceneDocument} scene
 * @param {Intent} intent
 * @param {UserDocument} user
 * @param {Roll[]} rolls
 * @param {string} why
 */
export function setAside(scene, { action }, user, rolls, why) {
  useUp(scene.id, rolls);
  kept.push(...rolls.map((roll) => ({ scene: scene.id, roll, until: Date.now() + KEPT_MS })));
  const tokens = action.tokens.flatMap((id) => scene.tokens.get(id) ?? []);
  const names = new Intl.ListFormat(host.language()).format(tokens.map(({ name }) => name));
  const players = game.users.filter(
    (/** @type {UserDocument} */ one) =>
      one === user || (tokens.length && tokens.every(({ id }) => owns(scene, one, id))),
  );
  const readers = new Set([...gmIds(), ...players.map((/** @type {UserDocument} */ { id }) => id)]);
  const text = [t("Dice.Dropped", { names, why }), ...(rolls.length ? [t("Dice.Kept")] : [])];
  return whisper(t("Dice.DroppedTitle"), el("p", {}, literal(text.join(" "))), {}, [...readers]);
}
