/** What a reroll overturns, besides the outcome of the roll itself. */

import { pressOf } from "../lib/presses.mjs";
import { placeOf, samePlace } from "../read/places.mjs";
import { withDefaults } from "./packing.mjs";
import { entriesOf } from "./store.mjs";

/** @import { Entry } from "../../types/ledger" */
/** @import { Climber } from "../../types/wire" */

/** @type {(one: unknown, other: unknown) => boolean} */
const same = (one, other) => JSON.stringify(one ?? null) === JSON.stringify(other ?? null);

/** @type {(entry: Entry) => string[]} Those who rolled, moved or paid, and not the rest of their party. */
const actorsIn = ({ cards, places, ops }) => [
  ...Object.keys(places),
  ...[...cards.flatMap(({ rolls }) => rolls), ...ops].map(({ token }) => token),
];

/** @type {(row: Climber | null | undefined) => unknown} */
const whereabouts = (row) => [row?.trip ?? null, row?.carrier ?? ""];

/** @type {(entry: Entry) => string[]} With those whose trips it changed. To be helped or belayed is to do nothing. */
export const touchedBy = (entry) => [
  ...actorsIn(entry),
  ...Object.entries(entry.after.climbers).flatMap(([id, row]) =>
    same(whereabouts(entry.before.climbers[id]), whereabouts(row)) ? [] : [id],
  ),
];

/** @type {(entry: Entry) => string[]} The tokens whose falls waited in the questions that an entry closed. */
const fallersIn = ({ before }) =>
  Object.values(before.questions).flatMap((question) => question?.falls.map(({ token }) => token) ?? []);

/** @type {(entry: Entry) => boolean} */
export const answersFall = ({ action, before }) => Boolean(before.questions[action.question ?? ""]?.falls.length);

/** @type {(scene: SceneDocument, entry: Entry) => Entry[]} */
export const inForceAfter = (scene, entry) =>
  entriesOf(scene).filter(({ revision, undone }) => revision > entry.revision && !undone);

/**
 * Whether a token that was taken off its route, or its move, has since walked away, so that it cannot be put back.
 * @param {SceneDocument} scene
 * @param {Entry[]} chain Oldest first.
 */
function walkedOff(scene, chain) {
  const left = Object.assign({}, ...chain.map(({ places }) => places));
  return Object.entries(left).some(
    ([id, { to }]) =>
      (chain[0]?.before.climbers[id]?.trip || chain[0]?.paths) &&
      scene.tokens.has(id) &&
      !samePlace(placeOf(scene.tokens.get(id)), to),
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

/**
 * A token's stored row, with the change that a later entry made to its conditions.
 * @param {Climber | null | undefined} row
 * @param {Climber | null | undefined} was As that entry found it.
 * @param {Climber | null | undefined} now As it left it.
 * @returns {Climber | null}
 */
function withLaterConditions(row, was, now) {
  if (same(row, was)) return now ?? null;
  const [own = [], before = [], after = []] = [row, was, now].map((one) => one?.conditions);
  /** @type {(these: typeof own, those: typeof own) => typeof own} */
  const except = (these, those) => these.filter((one) => !those.some((other) => same(one, other)));
  const ended = except(before, after);
  // A countdown that has only run on belongs to whatever began it.
  const notOwn = except(ended, own).map(({ id }) => id);
  const begun = except(after, before).filter(({ id }) => !notOwn.includes(id));
  return withDefaults("Climber", { ...row, conditions: [...except(own, ended), ...begun] });
}

/**
 * Write into working copies the conditions that others have given their tokens since, so that those outlast the undoing.
 * @param {SceneDocument} scene
 * @param {Entry[]} chain
 */
export function keepLaterConditions(scene, chain) {
  for (const entry of chain) {
    for (const later of inForceAfter(scene, entry).filter(({ id }) => !chain.some((one) => one.id === id))) {
      const ids = Object.keys(later.after.climbers).filter((id) => !touchedBy(later).includes(id));
      for (const id of ids.filter((one) => one in entry.after.climbers))
        for (const { climbers } of [entry.before, entry.after])
          climbers[id] = withLaterConditions(climbers[id], later.before.climbers[id], later.after.climbers[id]);
    }
  }
}
