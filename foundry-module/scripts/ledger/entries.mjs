/** Builds ledger entries: what is to be done, and what would take it back. */

import { withCorners } from "../read/courses.mjs";
import { mapStamp } from "../read/map-stamp.mjs";
import { placeOf, toPlace } from "../read/places.mjs";
import { previous } from "./changes.mjs";
import { stackKey } from "./kept-items.mjs";
import { keptView } from "./kept-views.mjs";
import { freeSlot, nextTime, stateOf } from "./store.mjs";

/** @import { Effect, Entry, Intent } from "../../types/ledger" */
/** @import { Outcome } from "../../types/wire" */

/**
 * @param {Partial<Outcome>} outcome
 * @param {import("../../types/wire").State} state
 * @returns {Effect[]}
 */
function effectsOf({ uses = [], damage = [], losses = [], gains = [], tallies = [], dousings = [] }, { items }) {
  const stage = "due";
  return [
    ...uses.map((one) => /** @type {Effect} */ ({ op: "use", stage, ...one })),
    ...damage.map((one) => /** @type {Effect} */ ({ op: "hurt", stage, ...one, under: one.under || undefined })),
    ...losses.map((one) => /** @type {Effect} */ ({ op: "take", stage, ...one, kept: one.kept || undefined })),
    ...gains.map((one) => {
      const left = items[one.kept];
      return /** @type {Effect} */ ({ op: "gain", stage, ...one, stack: left && stackKey(left) });
    }),
    ...dousings.map((one) => /** @type {Effect} */ ({ op: "douse", stage, ...one })),
    ...tallies.map(({ token, name, value }) => /** @type {Effect} */ ({ op: name, stage, token, amount: value })),
  ];
}

/**
 * Where each of some tokens was before the action, and where the outcome leaves it.
 * @param {SceneDocument} scene
 * @param {string[]} ids
 * @param {NonNullable<Intent["paths"]>} paths
 * @param {Outcome["moves"]} moves
 * @returns {Entry["places"]}
 */
function placesOf(scene, ids, paths, moves) {
  const places = [...new Set(ids)].flatMap((id) => {
    const token = scene.tokens.get(id);
    if (!token) return [];
    const from = paths.find((path) => path.token === id)?.corners[0] ?? placeOf(token);
    const to = moves.findLast((move) => move.token === id)?.waypoints.at(-1) ?? placeOf(token);
    return [[id, { from: toPlace(from), to: toPlace(to) }]];
  });
  return Object.fromEntries(places);
}

/**
 * The entry for the revision that the next write makes.
 * @param {SceneDocument} scene
 * @param {Pick<Intent, "id" | "action" | "paths" | "reader" | "by">} intent
 * @param {Partial<Outcome> & Pick<Outcome, "changes">} outcome
 * @returns {Entry}
 */
export function entryFor(scene, { id, action, paths = [], reader, by }, outcome) {
  const after = withCorners(scene, outcome.changes);
  const { thread = id, cards = [], statuses = [], moves = [], owner_undo: ownerUndo = false } = outcome;
  const [state, effects, climbers] = [stateOf(scene), effectsOf(outcome, stateOf(scene)), Object.keys(after.climbers)];
  const offRoute = climbers.filter((token) => state.climbers[token]?.trip && !after.climbers[token]?.trip);
  const places = placesOf(scene, [...[...paths, ...moves].map(({ token }) => token), ...offRoute], paths, moves);
  const tokens = new Set([...action.tokens, ...Object.keys(places), ...climbers, ...effects.map(({ token }) => token)]);
  return {
    id,
    thread,
    action,
    tokens: [...tokens],
    slot: freeSlot(scene),
    revision: state.revision + 1,
    time: nextTime(),
    ownerUndo,
    ...(cards.some(({ rolls }) => rolls.some(({ check }) => check)) && { by, ...(paths.length && { paths }) }),
    before: previous(state, after),
    after,
    harm: after.harm,
    places,
    map: Object.keys(places).length ? mapStamp(scene) : undefined,
    moves,
    statuses,
    ops: effects,
    clock: outcome.seconds ? { seconds: outcome.seconds, from: game.time.worldTime } : undefined,
    cards,
    sideViews: (outcome.side_views ?? []).map((view) => keptView(scene, view)),
    answer: outcome.answer || undefined,
    reader: cards.every(({ secret }) => secret) ? reader : undefined,
    notes: [],
    busy: true,
    moving: "",
  };
}
