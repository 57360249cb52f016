/**
 * The module keeps a course as its corners: each says in how many even steps it is reached, and nothing of what lies
 * under it. For a request, the corners are laid out over the map as it is now.
 */

import { sentSpot } from "./compact.mjs";
import { coverAt, footprint, regionsNear } from "./geometry.mjs";
import { apart, between, ROUNDING, snap } from "./path-spots.mjs";
import { placeOf, shifted } from "./places.mjs";
import { regionsOf } from "./regions.mjs";

/** @import { Bounds, KeptSpot, KeptTrip } from "../../types/ledger" */
/** @import { Changes, Climber, Spot, State, Trip } from "../../types/wire" */

/** A course of up to this many spots is sent whole with every request. A longer one is sent when it is needed. */
const SHORT = 20;

/**
 * The kept climber behind each one that was put in a request with only its corners.
 * @type {WeakMap<Climber, Climber>}
 */
const abridged = new WeakMap();

/**
 * One of the spots between two corners.
 * @param {TokenDocument} token
 * @param {Spot} from
 * @param {Spot} to
 * @param {number} share
 * @returns {Spot}
 */
function stepAt(token, from, to, share) {
  const place = between(from, to, share);
  return { ...to, ...place, ...(to.snapped && snap(token, place)), turn: false };
}

/** @type {(one: Spot, other: Spot) => boolean} */
const alike = (one, other) =>
  one.action === other.action &&
  one.level === other.level &&
  one.snapped === other.snapped &&
  one.teleport === other.teleport;

/**
 * The fewest corners, taking the longest leg first, from which the same spots are laid out again.
 * @param {TokenDocument} token
 * @param {readonly Spot[]} spots
 * @returns {KeptSpot[]}
 */
function cornersOf(token, spots) {
  const at = (/** @type {number} */ index) => /** @type {Spot} */ (spots[index]);
  /** @type {(start: number, end: number) => boolean} */
  const isLeg = (start, end) => {
    for (let index = start + 1; index < end; index++) {
      const step = stepAt(token, at(start), at(end), (index - start) / (end - start));
      if (apart(step, at(index)) > ROUNDING || Math.abs(step.elevation - at(index).elevation) > 1e-6) return false;
    }
    return true;
  };
  /** @type {KeptSpot[]} */
  const corners = spots.slice(0, 1);
  for (let start = 0, end = 1; end < spots.length; start = end++) {
    while (end + 1 < spots.length && !at(end).turn && alike(at(end), at(end + 1))) end++;
    while (!isLeg(start, end)) end--;
    corners.push(end - start > 1 ? { ...at(end), steps: end - start } : at(end));
  }
  return corners;
}

/** @type {(token: TokenDocument, corners: readonly KeptSpot[]) => Spot[]} */
const spotsOf = (token, corners) =>
  corners.flatMap(({ steps = 1, ...to }, index) =>
    Array.from({ length: steps }, (_, step) =>
      step + 1 < steps ? stepAt(token, /** @type {Spot} */ (corners[index - 1]), to, (step + 1) / steps) : to,
    ),
  );

/**
 * A trip with its two lists of spots replaced, and then each of its spots.
 * @param {Trip} trip
 * @param {(spots: readonly Spot[]) => readonly Spot[]} list
 * @param {(spot: KeptSpot) => any} [each]
 * @returns {Trip}
 */
function mapSpots({ course, behind, ...trip }, list, each = (spot) => spot) {
  const [path, onward] = [list(course.path).map(each), list(course.onward).map(each)];
  const laid = { ...course, back: each(course.back), path, end: each(course.end), onward };
  return { ...trip, course: laid, behind: behind && each(behind) };
}

/** @type {(trip: Trip) => Spot[]} */
const allSpots = ({ course: { back, path, end, onward }, behind }) => [behind ?? back, back, ...path, end, ...onward];

/** @type {(scene: SceneDocument, route: string) => Bounds | undefined} */
function boundsOf(scene, route) {
  const region = regionsOf(scene).find(({ key }) => key === route);
  if (!region) return undefined;
  const { left, top, right, bottom } = region;
  return { x: Math.round(left), y: Math.round(top), size: `${Math.round(right - left)}x${Math.round(bottom - top)}` };
}

/**
 * A course follows a region that was moved whole, unless that would take it away from its token.
 * @param {TokenDocument} token
 * @param {Trip} trip
 * @param {Bounds | undefined} was
 */
function following(token, trip, was) {
  const now = boundsOf(token.parent, trip.course.route);
  if (!was || now?.size !== was.size) return trip;
  const [moved, here] = [shifted(trip, { x: now.x - was.x, y: now.y - was.y }), placeOf(token)];
  const away = (/** @type {Trip} */ one) => Math.min(...allSpots(one).map((spot) => apart(spot, here)));
  return moved !== trip && away(moved) <= away(trip) + ROUNDING ? moved : trip;
}

/**
 * @template {Pick<Changes, "climbers">} T
 * @param {T} tables
 * @param {(trip: KeptTrip, id: string, climber: Climber) => Climber} convert
 * @returns {T}
 */
function mapTrips(tables, convert) {
  const climbers = Object.entries(tables.climbers).map(([id, one]) => [
    id,
    one?.trip ? convert(one.trip, id, one) : one,
  ]);
  return { ...tables, climbers: Object.fromEntries(climbers) };
}

/**
 * Climbers as the rules gave them, in the form in which they are kept.
 * @template {Pick<Changes, "climbers">} T
 * @param {SceneDocument} scene
 * @param {T} tables
 */
export const withCorners = (scene, tables) =>
  mapTrips(tables, (trip, id, climber) => {
    const [token, region] = [scene.tokens.get(id), boundsOf(scene, trip.course.route)];
    const corners = (/** @type {readonly Spot[]} */ spots) => (token ? cornersOf(token, spots) : spots);
    const kept = mapSpots(trip, corners, (spot) => ({ ...spot, cover: {} }));
    return { ...climber, trip: { ...kept, ...(region && { region }) } };
  });

/**
 * A kept climber, as the rules read one.
 * @param {TokenDocument | undefined} token It may have been deleted.
 * @param {Climber} climber
 * @param {boolean} whole With every spot, and not only the corners.
 * @returns {Climber}
 */
function laidOut(token, climber, whole) {
  const { region, ...kept } = /** @type {KeptTrip} */ (climber.trip);
  const spots = (/** @type {readonly Spot[]} */ corners) => (token && whole ? spotsOf(token, corners) : corners);
  const trip = token ? following(token, mapSpots(kept, spots), region) : kept;
  const [regions, points] = token ? [regionsNear(token, allSpots(trip)), footprint(token)] : [[], []];
  const sent = (/** @type {KeptSpot} */ { steps: _, ...spot }) =>
    sentSpot({ ...spot, cover: coverAt(regions, points, spot) });
  return { ...climber, trip: mapSpots(trip, (same) => same, sent) };
}

/**
 * The state for a request. The long courses of tokens that do not act have only their corners.
 * @param {SceneDocument} scene
 * @param {State} state
 * @param {readonly string[]} acting
 */
export const withSpots = (scene, state, acting) =>
  mapTrips(state, ({ course }, id, climber) => {
    /** @type {KeptSpot[]} */
    const corners = [...course.path, ...course.onward];
    const count = corners.reduce((sum, { steps = 1 }) => sum + steps, 0);
    const whole = acting.includes(id) || count <= Math.max(SHORT, corners.length);
    const sent = laidOut(scene.tokens.get(id), climber, whole);
    if (!whole) abridged.set(sent, climber);
    return sent;
  });

/**
 * The whole courses of those of some tokens of which a request has only the corners.
 * @param {SceneDocument} scene
 * @param {State["climbers"]} sent
 * @param {readonly string[]} ids
 * @returns {State["climbers"]}
 */
export function wholeCourses(scene, sent, ids) {
  const found = [...new Set(ids)].flatMap((id) => {
    const kept = sent[id] && abridged.get(sent[id]);
    return kept ? [[id, laidOut(scene.tokens.get(id), kept, true)]] : [];
  });
  return Object.fromEntries(found);
}
