/** Picks the regions that tell the height of the ground at a place, though nothing touches them, and words them. */

import { boxOf, samplesIn } from "./boxes.mjs";
import { sparse } from "./compact.mjs";
import { regionsNear } from "./geometry.mjs";

/** @import { Flooring } from "../../types/wire" */
/** @import { Point } from "./geometry.mjs" */
/** @import { MapRegion } from "./regions.mjs" */

/** In grid spaces: how far from the end of a climb the rules may look for a free space. */
const ROOM = 3;
const NEAREST_CLIMBS = 2;

/**
 * The Climbs, nearest first.
 * @param {MapRegion[]} all
 * @param {Point} place
 */
function climbsFrom(all, { x, y }) {
  const distance = (/** @type {MapRegion} */ { left, top, right, bottom }) =>
    Math.hypot(Math.max(left - x, x - right, 0), Math.max(top - y, y - bottom, 0));
  return all.filter(({ facts }) => facts.climb).sort((one, other) => distance(one) - distance(other));
}

/**
 * The nearest Climb whose top is at the height of a place.
 * @param {MapRegion[]} all
 * @param {Point & {elevation: number}} place
 */
export const cliffTopAt = (all, place) =>
  climbsFrom(
    all.filter(({ facts }) => facts.climb?.top === place.elevation),
    place,
  )[0];

/**
 * The Climbs on whose top side or low side a place may be.
 * @param {MapRegion[]} all
 * @param {Point & {elevation: number}} place
 */
export function cliffsRound(all, place) {
  const climbs = climbsFrom(all, place);
  const level = climbs.find(({ facts: { climb } }) => [climb?.top, climb?.bottom].includes(place.elevation));
  const cliffs = [...climbs.slice(0, NEAREST_CLIMBS), ...(level ? [level] : [])];
  return [...cliffs, ...cliffs.flatMap((one) => hillsAtTop(all, one))];
}

/** @type {(one: MapRegion, other: MapRegion) => boolean} */
const touch = (one, other) =>
  one.left <= other.right && one.right >= other.left && one.top <= other.bottom && one.bottom >= other.top;

/**
 * The High ground that a Climb or Stairs may lead to.
 * @param {MapRegion[]} all
 * @param {MapRegion} region
 */
export function hillsAtTop(all, region) {
  const ends = region.facts.stairs ?? region.facts.climb;
  return ends ? all.filter((one) => one.facts.high_ground?.top === ends.top && touch(one, region)) : [];
}

/** @type {(all: MapRegion[], region: MapRegion) => MapRegion[]} Of any height, to show a top that misses them. */
export const hillsBeside = (all, region) => all.filter((one) => one.facts.high_ground && touch(one, region));

/**
 * What a Drop, High ground or Stairs may be set in or stand on, and the High ground that a Climb or Stairs lead to.
 * @param {MapRegion[]} all
 * @param {MapRegion} region
 */
export function groundRound(all, region) {
  const { drop, high_ground, stairs } = region.facts;
  if (!drop && !high_ground && !stairs) return hillsAtTop(all, region);
  const { x, y } = boxOf(region);
  const holding = all.filter((one) => one.left <= x && x <= one.right && one.top <= y && y <= one.bottom);
  const cliffs = high_ground ? [] : climbsFrom(all, { x, y }).slice(0, NEAREST_CLIMBS);
  const hills = [region, ...cliffs].flatMap((one) => hillsAtTop(all, one));
  return [...holding.filter(({ facts }) => facts.drop || facts.high_ground), ...cliffs, ...hills];
}

/**
 * @param {TokenDocument} token
 * @param {Point} end Of its climb.
 */
export const roomAt = (token, end) =>
  regionsNear(token, [end], ROOM * token.parent.grid.size).filter(({ facts }) => !facts.safe && !facts.passage);

/**
 * A stand-in for the spots round a jump, any of which a jumper may step aside to. It has only their regions.
 * @param {TokenDocument} token
 * @param {Point[]} line
 */
export const roomAlong = (token, line) => [
  { cover: Object.fromEntries(line.flatMap((spot) => roomAt(token, spot)).map(({ key }) => [key, []])) },
];

/**
 * How much of a Drop's outline the surfaces at each elevation cover.
 * @param {MapRegion[]} all
 * @param {MapRegion} drop
 * @returns {Flooring[]}
 */
function flooring(all, drop) {
  const { left, top, right, bottom } = drop;
  const floors = all.filter(
    (one) => one.facts.floor !== null && one.left < right && one.right > left && one.top < bottom && one.bottom > top,
  );
  const points = floors.length ? samplesIn(drop) : [];
  return [...Map.groupBy(floors, ({ facts }) => facts.floor ?? 0)].map(([elevation, level]) => ({
    elevation,
    share: points.filter((point) => level.some((one) => one.outline.testPoint(point))).length / (points.length || 1),
  }));
}

/**
 * Some regions as a request has them. Of two with one key, the later counts.
 * @param {MapRegion[]} all
 * @param {MapRegion[]} listed
 */
export function sentRegions(all, listed) {
  const sent = [...new Map(listed.map((one) => [one.key, one])).values()].map((one) => {
    const { name, levels, safe, hollow, top_side, gm_only, ...rest } = one.facts;
    const given = Object.fromEntries(Object.entries(rest).filter(([, value]) => value !== null));
    const floored = rest.drop ? flooring(all, one) : [];
    const box = safe ? null : boxOf(one);
    return [one.key, { ...sparse({ name, levels, safe, hollow, top_side, gm_only, floored, box }), ...given }];
  });
  return Object.fromEntries(sent);
}
