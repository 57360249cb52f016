/** The GM's card for something that has not been judged: a missed trigger, or an action waiting for dice. */

import { isJudged } from "../ledger/store.mjs";
import { isReferee } from "../lib/current-referee.mjs";
import { el } from "../lib/dom.mjs";
import { host } from "../lib/host.mjs";
import { plural, t } from "../lib/i18n.mjs";
import { patiently } from "../lib/wait.mjs";
import { literal, whisper } from "../write/cards.mjs";
import { isIntent } from "./permission.mjs";
import { stillStanding } from "./taken-back.mjs";

/** @import { Intent, Thrown } from "../../types/ledger" */

const MOST_JOINED = 20;
/** How many of one player's intents are kept for a GM who is away. */
const MOST_LEFT = 100;

/**
 * Each card is posted after the last, so that it can join that one.
 * @type {Promise<unknown>}
 */
let posting = Promise.resolve();

/**
 * @param {Foundry} message
 * @returns {Intent[]} Oldest first, or none if its author has written something else there.
 */
export function intentsOn(message) {
  try {
    const intents = message.getFlag("piton", "missed").map((/** @type {string} */ text) => JSON.parse(text));
    return intents.every(isIntent) ? intents : [];
  } catch {
    return [];
  }
}

/**
 * Whose rights a card is judged with. A player can edit a card that they wrote, so that one has only theirs.
 * @param {Foundry} message
 * @returns {UserDocument}
 */
export const authorOf = ({ author, flags }) => (author?.isGM ? game.users.get(flags.piton.by) : author);

/**
 * Delete a card for good. One that is deleted in any other way is posted again.
 * @param {Foundry} message
 */
export const removeMissed = (message) => message.delete({ pitonSettled: true });

/**
 * What a card holds, as one intent, less any part that was judged after all or has been taken back.
 * @param {Foundry} message
 * @returns {{intent: Intent, by: UserDocument, thrown: Thrown}}
 */
export function missedIntent(message) {
  const intents = intentsOn(message);
  if (!intents.length) throw new Error(t("Refused.malformed"));
  if (!authorOf(message)) throw new Error(t("Refused.gone"));
  const paths = stillStanding(intents.slice(intents.findLastIndex(isJudged) + 1)).flatMap((one) => one.paths ?? []);
  const { values = [], game_rolls = [], again = [], checking = false } = message.author.isGM ? message.flags.piton : {};
  return {
    intent: { .../** @type {Intent} */ (intents.at(-1)), paths },
    by: authorOf(message),
    thrown: { values, game_rolls, again, checking },
  };
}

/**
 * Whether the GM has a card about a token, and so is the one to say what happened to it.
 * @param {TokenDocument} token
 */
export const awaitsResolve = (token) =>
  game.messages.some((/** @type {Foundry} */ { flags }) => {
    const about = String(flags.piton?.about);
    return about.includes(token.parent.id) && about.includes(token.id);
  });

/**
 * Post the card. A token's further missed moves are added to its card, so that the GM has only one to resolve.
 * Foundry shows a message to its author, and this one may be about a trap. So a player's tab only leaves the intent
 * in its user's flags, and the referee posts the card.
 * @param {Intent} intent
 * @param {string} why Empty when it only waits for dice.
 * @param {UserDocument} [by]
 * @param {Thrown} [thrown] The dice so far.
 */
export function postMissed(intent, why, by = game.user, thrown = undefined) {
  if (!game.user.isGM) {
    const room = Object.keys(leftBy(by)).length < MOST_LEFT;
    return Promise.resolve(room && by.setFlag("piton", `missed.${intent.id}`, JSON.stringify({ intent, why })));
  }
  const posted = posting.then(() => postOrJoin(intent, why, by, thrown));
  posting = patiently(posted).catch(() => {});
  return posted;
}

/** @type {(user: UserDocument) => Record<string, string>} */
export const leftBy = (user) => user.getFlag("piton", "missed") ?? {};

/** @param {string} text What a player's tab left, which is taken on no trust. */
export function readLeft(text) {
  try {
    const { intent, why } = JSON.parse(text);
    return isIntent(intent) && game.scenes.has(intent.scene) && why ? { intent, why: String(why) } : null;
  } catch {
    return null;
  }
}

/** As the referee, post the cards for whatever players' tabs have left. */
export async function postLeftCards() {
  for (const user of game.users) {
    for (const [id, text] of Object.entries(leftBy(user))) {
      if (!isReferee()) return;
      const left = readLeft(text);
      if (left) await postMissed(left.intent, left.why, user);
      await user.unsetFlag("piton", `missed.${id}`);
    }
  }
}

/**
 * @param {Intent} intent
 * @param {string} why
 * @param {UserDocument} by
 * @param {Thrown} [thrown]
 */
async function postOrJoin(intent, why, by, thrown) {
  const kind = intent.action.kind === "jolted" ? "changed" : intent.action.kind; // One blow may be both.
  const about = `${by.id}.${intent.scene}.${kind}.${intent.action.tokens.toSorted()}`;
  const earlier =
    why &&
    game.messages.find((/** @type {Foundry} */ one) => one.author?.isGM && one.getFlag("piton", "about") === about);
  if (earlier) {
    const joined = [...new Set([...earlier.flags.piton.missed, JSON.stringify(intent)])];
    return earlier.setFlag("piton", "missed", joined.slice(0, MOST_JOINED));
  }
  const { tokens } = game.scenes.get(intent.scene);
  const names = intent.action.tokens.map((id) => tokens.get(id)?.name ?? "");
  const list = new Intl.ListFormat(host.language(), { style: "narrow" }).format(names);
  const text = plural(why ? "Missed.Text" : "Missed.Dice", names.length, { names: list, why });
  const flags = { missed: [JSON.stringify(intent)], by: by.id, about: why ? about : "", ...thrown };
  return whisper(t(why ? "Missed.Title" : "Missed.DiceTitle"), el("p", {}, literal(text)), flags);
}
