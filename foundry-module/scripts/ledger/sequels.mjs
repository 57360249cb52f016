/** What a reroll overturns, besides the outcome of the roll itself. */

import { pressOf } from "../lib/presses.mjs";
import { placeOf, samePlace } from "../read/places.mjs";
import { entriesOf } from "./store.mjs";

/** @import { Entry } from "../../types/ledger" */

/** @type {(entry: Entry) => string[]} Those who rolled, moved or paid, and not the rest of their party. */
const actorsIn = ({ cards, places, ops }) => [
  ...Object.keys(places),
  ...[...cards.flatMap(({ rolls }) => rolls), ...ops].map(({ token }) => token),
];

/** @type {(entry: Entry) => string[]} */
export const touchedBy = (entry) => [...actorsIn(entry), ...Object.keys(entry.after.climbers)];

/** @type {(entry: Entry) => string[]} The tokens whose falls waited in the questions that an entry closed. */
const fallersIn = ({ before }) =>
  Object.values(before.questions).flatMap((question) => question?.falls.map(({ token }) => token) ?? []);

/** @type {(entry: Entry) => boolean} */
export const answersFall = ({ action, before }) => Boolean(before.questions[action.question ?? ""]?.falls.length);

/** @type {(scene: SceneDocument, entry: Entry) => Entry[]} */
export const inForceAfter = (scene, entry) =>
  entriesOf(scene).filter(({ revision, undone }) => revision > entry.revision && !undone);

/**
 * Whether a token that was taken off its route has since walked away, so that it cannot be put back.
 * @param {SceneDocument} scene
 * @param {Entry[]} chain Oldest first.
 */
function walkedOff(scene, chain) {
  const left = Object.assign({}, ...chain.map(({ places }) => places));
  return Object.entries(left).some(
    ([id, { to }]) =>
      chain[0]?.before.climbers[id]?.trip && scene.tokens.has(id) && !samePlace(placeOf(scene.tokens.get(id)), to),
  );
}

/**
 * The entries that only followed from one: the further checks of the same press, and the answers on which a fall
 * waited. Those of others in the party are not among them.
 * @param {SceneDocument} scene
 * @param {Entry} entry
 * @returns {Entry[] | null} Oldest first. Null if anything else has happened to its tokens since.
 */
export function sequelsOf(scene, entry) {
  const actors = new Set(actorsIn(entry));
  const chain = [entry];
  for (const later of inForceAfter(scene, entry)) {
    const fallers = fallersIn(later);
    if (![...touchedBy(later), ...fallers].some((token) => actors.has(token))) continue;
    const follows = answersFall(later) || pressOf(later.id) === pressOf(entry.id);
    const about = answersFall(later) ? fallers : actorsIn(later);
    if (!follows || !about.every((token) => actors.has(token))) return null;
    chain.push(later);
  }
  return !chain.some(({ moving }) => moving) && walkedOff(scene, chain) ? null : chain.slice(1);
}
