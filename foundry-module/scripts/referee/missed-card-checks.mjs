/** Keeps the cards about unjudged moves true. One that is deleted comes back, and one that is taken back lapses. */

import { enqueue, logFailure } from "../ledger/lock.mjs";
import { isReferee } from "../lib/current-referee.mjs";
import { t } from "../lib/i18n.mjs";
import { patiently } from "../lib/wait.mjs";
import { authorOf, intentsOn, leftBy, postMissed, readLeft, removeMissed } from "./missed-card.mjs";
import { stillStanding } from "./taken-back.mjs";

/** @param {Foundry} message A card that only waits for dice is about nothing that was missed. */
const isMissed = (message) => Boolean(message.flags.piton?.about && intentsOn(message).length);

async function dropLapsedCards() {
  for (const message of isReferee() ? game.messages.filter(isMissed) : []) {
    const left = stillStanding(intentsOn(message)).map((intent) => JSON.stringify(intent));
    if (!left.length) await patiently(removeMissed(message));
    else if (String(left) !== String(message.flags.piton.missed))
      await patiently(message.setFlag("piton", "missed", left));
  }
}

export const checkMissedCards = () => void enqueue(dropLapsedCards).catch(logFailure);

/** The same, for what this player has left for a GM who is away. */
async function dropLapsedNotes() {
  const notes = Object.values(leftBy(game.user)).flatMap((text) => readLeft(text) ?? []);
  for (const onScene of Map.groupBy(notes, ({ intent }) => intent.scene).values()) {
    const standing = stillStanding(onScene.map(({ intent }) => intent));
    for (const { intent: was, why } of onScene) {
      const [key, intent] = [`missed.${was.id}`, standing.find(({ id }) => id === was.id)];
      await (intent
        ? game.user.setFlag("piton", key, JSON.stringify({ intent, why }))
        : game.user.unsetFlag("piton", key));
    }
  }
}

/**
 * @param {Foundry} message
 * @param {Foundry} options
 */
function cardDeleted(message, { pitonSettled }) {
  if (pitonSettled || !isReferee() || !isMissed(message) || !authorOf(message)) return;
  for (const intent of stillStanding(intentsOn(message)))
    postMissed(intent, t("Missed.Deleted"), authorOf(message)).catch(logFailure);
}

export function watchMissedCards() {
  Hooks.on("deleteChatMessage", cardDeleted);
  Hooks.on("deleteToken", checkMissedCards);
  Hooks.on("moveToken", (/** @type {Foundry[]} */ ...[, { method, pending }, , user]) => {
    if (method !== "undo" || pending.waypoints.length) return;
    if (isReferee()) checkMissedCards();
    else if (user.isSelf) dropLapsedNotes().catch(logFailure);
  });
}
