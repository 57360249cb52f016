/** Takes up the intents that wait on the GM's cards: at the GM's press, or by itself after a change of referee. */

import { enqueue, logFailure } from "../ledger/lock.mjs";
import { post } from "../lib/channel.mjs";
import { t } from "../lib/i18n.mjs";
import { patiently } from "../lib/wait.mjs";
import { judge } from "./judge.mjs";
import { isRuledOut, setAside } from "./kept-dice.mjs";
import { missedIntent, removeMissed } from "./missed-card.mjs";
import { PendingRoll, removeReminders } from "./pending-roll.mjs";

/** @type {(message: Foundry) => PendingRoll | undefined} */
const rollingFor = (message) => [...PendingRoll.open.values()].find(({ card }) => card?.id === message.id);

/** @type {(message: Foundry) => boolean} */
const waitsForDice = ({ author, flags }) => Boolean(author?.isGM && flags.piton?.missed && !flags.piton.about);

/**
 * Judge a card's intent, with the rights of whoever made it and the dice so far.
 * @param {Foundry} message
 * @param {boolean} hurried
 * @param {() => boolean} wanted
 */
async function takeUp(message, hurried, wanted) {
  const { intent, by, thrown } = missedIntent(message);
  // What was shown was checked before the game system rolled, and its roll may since have used up a bonus.
  const action = thrown.checking ? { ...intent.action, digest: undefined } : intent.action;
  const resumed = waitsForDice(message) ? { thrown, card: message, hurried } : { hurried };
  try {
    await judge({ ...intent, action }, { user: by, tab: "" }, () => wanted() && game.messages.has(message.id), resumed);
  } catch (error) {
    if (!waitsForDice(message) || !isRuledOut(error)) throw error;
    await setAside(game.scenes.get(intent.scene), intent, by, [], error.message);
  }
}

/**
 * Queued, so that two GMs who press together delete it once. A card that is in use again stays.
 * @param {Foundry} message
 * @param {() => boolean} wanted
 */
const removeCard = (message, wanted) =>
  enqueue(async () => {
    if (!wanted() || !game.messages.has(message.id) || rollingFor(message)) return;
    if (waitsForDice(message)) await patiently(removeReminders(missedIntent(message).intent.id));
    await patiently(removeMissed(message));
  });

/**
 * The GM's Resolve, Roll the rest or Dismiss.
 * @type {import("../../types/ledger").Handler}
 */
export async function resolveMissed({ message: id, dismiss }, { user }, wanted) {
  const message = game.messages.get(id);
  if (!user.isGM) throw new Error(t("Refused.gm"));
  if (!message) throw new Error(t("Refused.stale"));
  const rolling = rollingFor(message);
  if (rolling) return rolling.cutShort(dismiss);
  // A referee that has since gone may have been asking a player for dice.
  if (waitsForDice(message)) post("unwanted", { id: missedIntent(message).intent.id });
  if (!dismiss) await takeUp(message, true, wanted);
  await removeCard(message, wanted);
}

/** Go on with each action that the last referee left waiting for the game system's roll. */
export function resumeChecks() {
  const always = () => true;
  for (const message of game.messages.filter(waitsForDice)) {
    if (!message.flags.piton.checking || rollingFor(message)) continue;
    takeUp(message, false, always)
      .then(() => removeCard(message, always))
      .catch(logFailure);
  }
}
