/** Measures, with Foundry's own geometry, what lies under a token at one place. */

import { MAX_COORDINATE } from "../lib/constants.mjs";
import { placeOf } from "./places.mjs";
import { regionsOf } from "./regions.mjs";

/** @import { Spot } from "../../types/wire" */
/** @import { MapRegion } from "./regions.mjs" */
/** @typedef {{x: number, y: number}} Point */

/** How far, in pixels, a floor reaches past its outline. */
const SEAM = 4;

/**
 * The points on which a token stands, from its top left corner: the middle of each space that it covers.
 * @param {TokenDocument} token
 * @param {Foundry} [source] Its data, if that was different.
 * @returns {Point[]}
 */
export function footprint(token, source = token._source) {
  const hexes = token.parent.grid.isHexagonal && token.getContainmentTestPoints?.(source);
  if (hexes?.length) return hexes.map((/** @type {Point} */ { x, y }) => ({ x: x - source.x, y: y - source.y }));
  const size = token.getSize(source);
  const middles = (/** @type {number} */ spaces, /** @type {number} */ pixels) =>
    Array.from({ length: Math.ceil(spaces) }, (_, index) => ((index + 0.5) * pixels) / Math.ceil(spaces));
  return middles(source.height, size.height).flatMap((y) => middles(source.width, size.width).map((x) => ({ x, y })));
}

/**
 * The regions that a token could touch at any of some places, or between them.
 * @param {TokenDocument} token
 * @param {readonly Point[]} places
 * @param {number} [margin] In pixels.
 * @param {MapRegion[]} [among]
 */
export function regionsNear(token, places, margin = 0, among = regionsOf(token.parent)) {
  if (!among.length) return among;
  const { width, height } = token.getSize(token._source);
  const [xs, ys] = [places.map(({ x }) => x), places.map(({ y }) => y)];
  const [left, right] = [Math.min(...xs) - margin, Math.max(...xs) + width + margin];
  const [top, bottom] = [Math.min(...ys) - margin, Math.max(...ys) + height + margin];
  return among.filter((one) => one.left <= right && one.right >= left && one.top <= bottom && one.bottom >= top);
}

/**
 * Whether a point is in a region. Floors get a margin, which closes the seams between those drawn by hand.
 * @param {MapRegion} region
 * @param {number} x
 * @param {number} y
 */
export function contains({ outline, facts, left, top, right, bottom }, x, y) {
  if (x < left - SEAM || x > right + SEAM || y < top - SEAM || y > bottom + SEAM) return false;
  if (outline.testPoint({ x, y })) return true;
  return (
    facts.floor !== null &&
    [-SEAM, SEAM].some((dx) => [-SEAM, SEAM].some((dy) => outline.testPoint({ x: x + dx, y: y + dy })))
  );
}

/**
 * @param {MapRegion[]} regions
 * @param {Point[]} points
 * @param {Point} place
 * @returns {Spot["cover"]}
 */
export function coverAt(regions, points, place) {
  /** @type {Record<string, number[]>} */
  const cover = {};
  for (const region of regions) {
    const { key } = region;
    points.forEach((point, index) => {
      if (!contains(region, place.x + point.x, place.y + point.y)) return;
      cover[key] ??= [];
      cover[key].push(index);
    });
  }
  return cover;
}

/**
 * @param {Spot["cover"]} one
 * @param {Spot["cover"]} other
 */
export function sameCover(one, other) {
  const keys = Object.keys(one);
  return keys.length === Object.keys(other).length && keys.every((key) => String(one[key]) === String(other[key]));
}

/**
 * Other modules park tokens at absurd heights, which must not spoil a request about somebody else.
 * @template {Point & {elevation: number}} T
 * @param {T} place
 * @returns {T}
 */
export function withinLimits(place) {
  const limit = (/** @type {number} */ value) => Math.max(-MAX_COORDINATE, Math.min(MAX_COORDINATE, value || 0));
  return { ...place, x: limit(place.x), y: limit(place.y), elevation: limit(place.elevation) };
}

/**
 * Where a token is, or is about to be.
 * @param {TokenDocument} token
 * @returns {Spot}
 */
export function spotOf(token) {
  const place = withinLimits(placeOf(token));
  const regions = regionsNear(token, [place]);
  const cover = regions.length ? coverAt(regions, footprint(token), place) : {};
  return { ...place, action: token.movementAction ?? "walk", teleport: false, turn: false, snapped: true, cover };
}
