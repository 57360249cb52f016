/** Moves tokens for the referee. Nothing waits for a move to end. */

import { isReferee } from "../lib/current-referee.mjs";
import { placeOf, samePixel, samePlace, toPlace, underWay } from "../read/places.mjs";
import { handOver } from "./hand-over.mjs";
import { travel } from "./travel.mjs";

/** @import { Place } from "../../types/ledger" */
/** @import { Move } from "../../types/wire" */

/** How long after our landing a system's `falling` status is taken to be about the same fall. */
const LANDED_MS = 5000;

/** @type {Map<string, {wanted: Place, reached: Place, time: number}>} */
const arrivals = new Map();

/**
 * Where a finished move to a place really ended.
 * @param {SceneDocument} scene
 * @param {string} id
 * @param {Place} wanted
 */
export function arrival(scene, id, wanted) {
  const last = arrivals.get(scene.tokens.get(id)?.uuid);
  return last && samePlace(last.wanted, wanted) ? last.reached : wanted;
}

/**
 * Move a token once its earlier moves are over.
 * @param {SceneDocument} scene
 * @param {Move} move
 * @returns {Promise<void>}
 */
export async function moveToken(scene, move) {
  const [token, end] = [scene.tokens.get(move.token), move.waypoints.at(-1)];
  if (!token || !end) return;
  const [key, to] = [token.uuid, toPlace(end)];
  const run = async () => {
    // A tab that wakes after another has taken over must not pull a token back.
    if (!scene.tokens.has(token.id) || !isReferee()) return;
    const there = move.waypoints.length === 1 && samePixel(toPlace(token._source), to);
    const left = there ? null : await handOver(token, move);
    if (left) await travel(token, left, { piton: true }, isReferee);
    arrivals.set(key, { wanted: to, reached: toPlace(token._source), time: Date.now() });
    await clearSystemFall(token);
  };
  const done = (underWay.get(key)?.done ?? Promise.resolve()).then(run).catch((error) => console.warn("Piton:", error));
  underWay.set(key, { to, done });
  await done;
  if (underWay.get(key)?.done === done) underWay.delete(key);
}

/**
 * Finish moves that the last referee began, if the token is still somewhere along them.
 * @param {SceneDocument} scene
 * @param {string} id
 * @param {Place} from
 * @param {readonly Move[]} moves
 */
export function resumeMove(scene, id, from, moves) {
  const token = scene.tokens.get(id);
  const waypoints = moves.filter((move) => move.token === id).flatMap((move) => move.waypoints);
  const end = waypoints.at(-1);
  const along = (/** @type {"x" | "y" | "elevation"} */ axis) => {
    const values = [from, ...waypoints].map((place) => place[axis]);
    return token._source[axis] >= Math.min(...values) - 1 && token._source[axis] <= Math.max(...values) + 1;
  };
  if (token && end && along("x") && along("y") && along("elevation")) moveToken(scene, jumpTo(id, end));
}

/**
 * dnd5e 6 marks anybody above a floor as `falling`, and its icon would charge the fall again.
 * @param {TokenDocument} token
 * @param {boolean} [hanging] Whether it is on a climb.
 */
export async function clearSystemFall(token, hanging = false) {
  if (!token.actor?.statuses.has("falling") || !("fall" in CONFIG.Token.movement.actions)) return;
  const last = arrivals.get(token.uuid);
  const landed = last && Date.now() - last.time < LANDED_MS && samePlace(last.reached, placeOf(token));
  if (landed || hanging) await token.actor.toggleStatusEffect("falling", { active: false }).catch(() => {});
}

/**
 * A move that puts a token at a place, with no animation and through any wall.
 * @param {string} token
 * @param {Place} place
 * @returns {Move}
 */
export const jumpTo = (token, place) => ({ token, waypoints: [{ ...place, action: "displace" }], walls: false });
