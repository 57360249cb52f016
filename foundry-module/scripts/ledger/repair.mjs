/** Repairs the damage done by a cleared chat log, or by the late writes of a replaced referee. */

import { TAB } from "../lib/channel.mjs";
import { isReferee } from "../lib/current-referee.mjs";
import { changes } from "../lib/settings.mjs";
import { patiently } from "../lib/wait.mjs";
import { placeOf, samePlace, toPlace } from "../read/places.mjs";
import { jumpTo, moveToken } from "../write/moves.mjs";
import { inTurn, showCards } from "./commit.mjs";
import { confirmedWrite, enqueue, ensureReferee, logFailure } from "./lock.mjs";
import { harmRecord, isHarmOverwritten, overwritten, saveHarmRecord } from "./records.mjs";
import { entriesOf, isUnsure, stateOf } from "./store.mjs";

/**
 * The scene of a card that a referee wrote, if this tab is the one to look after it.
 * @param {Foundry} message
 * @returns {SceneDocument}
 */
const sceneOfCard = ({ author, flags }) =>
  isReferee() && author?.isGM && flags.piton?.thread && game.scenes.get(flags.piton.scene);

/** @type {(scene: SceneDocument, entry: import("../../types/ledger").Entry) => boolean} */
const holdsDamage = (scene, { after, undone }) =>
  !undone && Object.keys(after.questions).some((key) => stateOf(scene).questions[key]?.kind === "reaction");

/**
 * A deleted card is posted again if it has Apply and Skip, or a question on which a fall's damage waits.
 * @param {Foundry} message
 */
function cardDeleted(message) {
  const scene = sceneOfCard(message);
  const undecided = () =>
    entriesOf(scene).filter(
      (entry) => entry.thread === message.flags.piton.thread && (isUnsure(entry) || holdsDamage(scene, entry)),
    );
  if (!scene || !undecided().length) return;
  inTurn(scene.id, async () => {
    for (const entry of undecided()) await showCards(scene, entry);
  }).catch(logFailure);
}

/**
 * A second copy of a card would show its dice twice.
 * @param {Foundry} message
 */
function cardCreated(message) {
  const scene = sceneOfCard(message);
  const isTwin = (/** @type {Foundry} */ other) =>
    other !== message &&
    other.author?.isGM &&
    ["scene", "thread", "secret", "page"].every((key) => other.getFlag("piton", key) === message.getFlag("piton", key));
  if (!scene || !game.messages.some(isTwin)) return;
  inTurn(scene.id, async () => {
    if (!game.messages.has(message.id) || !game.messages.some(isTwin)) return;
    await patiently(message.delete());
    for (const entry of entriesOf(scene).filter(({ thread }) => thread === message.flags.piton.thread))
      await showCards(scene, entry);
  }).catch(logFailure);
}

/**
 * Where each token was last put, by anybody but a replaced referee.
 * @type {WeakMap<TokenDocument, import("../../types/ledger").Place>}
 */
const rightPlaces = new WeakMap();

/**
 * Foundry goes on with a move as soon as its tab wakes, before that tab can hear that it was replaced.
 * @param {TokenDocument} token
 * @param {Foundry} _movement
 * @param {Foundry} operation
 * @param {UserDocument} user
 */
function tokenMoved(token, _movement, { pitonTab = TAB }, user) {
  const here = toPlace(token._source);
  if (pitonTab === TAB || !user.isGM || !isReferee()) return void rightPlaces.set(token, here);
  inTurn(token.parent.id, async (scene) => {
    const right = rightPlaces.get(token);
    if (right && samePlace(placeOf(token), here)) moveToken(scene, jumpTo(token.id, right));
  }).catch(logFailure);
}

async function restoreHarm() {
  await ensureReferee();
  if (isHarmOverwritten()) await confirmedWrite(() => saveHarmRecord(harmRecord()));
}

export function startRepairs() {
  changes.addEventListener("harm", () => isHarmOverwritten() && enqueue(restoreHarm).catch(logFailure));
  Hooks.on("preMoveToken", (/** @type {Foundry[]} */ ...[, , operation]) => {
    if (operation.piton) operation.pitonTab = TAB;
    return !operation.piton || isReferee();
  });
  Hooks.on("moveToken", tokenMoved);
  Hooks.on("deleteChatMessage", cardDeleted);
  Hooks.on("createChatMessage", cardCreated);
  Hooks.on("updateScene", (/** @type {SceneDocument} */ scene) => {
    // Every job begins by restoring its scene's records, so an empty one is enough.
    if (isReferee() && Object.keys(overwritten(scene)).length) inTurn(scene.id, async () => {}).catch(logFailure);
  });
}
