/** Chooses the chat message for an outcome: its thread's last, while that has room and can be kept in sight. */

import { pressOf } from "../lib/presses.mjs";
import { markOn } from "../read/game-rolls.mjs";

/** @import { Entry } from "../../types/ledger" */
/** @import { Card } from "../../types/wire" */

/** Adding to a card rewrites all of it, so a long thread goes on to further cards. The first holds an ordinary climb. */
const MOST_SECTIONS = { first: 10, further: 5 };
const MOST_CHARACTERS = 12_000;

/** @param {Foundry} message */
function isFull({ content, rolls, flags }) {
  const most = flags.piton.page ? MOST_SECTIONS.further : MOST_SECTIONS.first;
  const told = content.match(/data-told="[^"]*"/g) ?? [];
  const replaced = told.length - new Set(told).size;
  return (
    content.split("<section").length - replaced > most ||
    content.length + JSON.stringify(rolls).length > MOST_CHARACTERS
  );
}

/**
 * The game system's rolls push a thread's card up the chat, so damage or a question that follows one goes below it.
 * @param {Entry} entry
 * @param {Card} card
 */
function wouldBeMissed({ ops, before, after }, { rolls }) {
  const asks = Object.entries(after.questions).some(([key, question]) => question && !before.questions[key]);
  return rolls.some(({ check }) => check) && (asks || ops.some(({ op }) => op === "hurt"));
}

/** @type {(message: Foundry) => Foundry[]} */
const postedAfter = (message) => game.messages.contents.slice(game.messages.contents.lastIndexOf(message) + 1);

/**
 * Whether the game system's rolls for a party have pushed its card up, so that it is to be posted again below them.
 * One token's own rolls are folded into one, and leave it in sight.
 * @param {Foundry} message
 */
function isPushedUp(message) {
  const rollers = new Set(postedAfter(message).flatMap((later) => markOn(later)?.split("-")[2] ?? []));
  return rollers.size > 1 || [...rollers].some((token) => !message.content.includes(`data-token="${token}"`));
}

/**
 * Whether nothing has come after a card but the other card of its thread, a card that waits for dice, and the game
 * system's rolls for a press that it tells of.
 * @param {Foundry} message
 * @param {Entry} entry
 */
function isAtFoot(message, { id, thread }) {
  const goesOn = message.content.includes(`data-entry="${pressOf(id)}`);
  return postedAfter(message).every((later) => {
    const { thread: its, missed, about, owed } = later.flags.piton ?? {};
    const ofPress = goesOn && pressOf(markOn(later)?.split("-")[1] ?? "") === pressOf(id);
    return its === thread || (missed && !about) || owed || ofPress;
  });
}

/**
 * A party's card stays in one piece through a press and the answers to its questions, so that no open question is left
 * behind. It has room in proportion to the party.
 * @param {Foundry} message
 * @param {Entry} entry
 * @param {Card} card
 */
function staysWhole({ content }, { id, action }, { leads }) {
  const told = [...content.matchAll(/data-token="([^"]*)"/g)].map(([, token]) => token);
  const party = new Set([...told, ...leads.map(({ token }) => token)]).size;
  const goesOn =
    content.includes(`data-entry="${pressOf(id)}`) || content.includes(`data-question="${action.question}"`);
  return party > 1 && goesOn && content.length < MOST_CHARACTERS * party;
}

/**
 * Whether a message that an entry is added to must be posted again, at the foot of the chat.
 * @param {Foundry} message
 * @param {Entry} entry
 * @param {Card} card
 */
export const mustMove = (message, entry, card) =>
  isPushedUp(message) || !isAtFoot(message, entry) || (wouldBeMissed(entry, card) && postedAfter(message).length > 0);

/**
 * A thread's messages for everybody, or for GMs only, oldest first.
 * @param {SceneDocument} scene
 * @param {string} thread
 * @param {boolean} secret
 * @returns {Foundry[]}
 */
export const pagesOf = (scene, thread, secret) =>
  game.messages.filter(
    (/** @type {Foundry} */ { flags: { piton }, author }) =>
      piton?.thread === thread && piton.scene === scene.id && piton.secret === secret && author?.isGM,
  );

/**
 * The message that has an entry already, or that it is to be added to. With none, it starts a new one.
 * @param {Foundry[]} pages
 * @param {Entry} entry
 * @param {Card} card
 */
export function pageFor(pages, entry, card) {
  const [own, last] = [pages.findLast(({ content }) => content.includes(`data-entry="${entry.id}"`)), pages.at(-1)];
  if (own || !last) return own;
  const fits = staysWhole(last, entry, card) || (!isFull(last) && !wouldBeMissed(entry, card) && isAtFoot(last, entry));
  return fits ? last : undefined;
}
