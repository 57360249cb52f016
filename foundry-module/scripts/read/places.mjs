/** Where tokens are. While Piton is moving one, it counts as being at the end of that move. */

/** @import { Place } from "../../types/ledger" */

/** @type {Map<string, {to: Place, done: Promise<void>}>} Piton's moves that have not ended, by the token's uuid. */
export const underWay = new Map();

/**
 * The stored position. A token's own x, y and elevation lag behind while it animates.
 * @param {Foundry} position
 * @returns {Place}
 */
export const toPlace = ({ x, y, elevation, level }) => ({ x, y, elevation, level: level ?? "" });

/** @param {Foundry} leg Each leg of a move has an id of its own. */
export const moveId = (leg) => leg.chain[0] ?? leg.id;

/** @param {TokenDocument} token */
export const placeOf = (token) => toPlace(underWay.get(token.uuid)?.to ?? token._source);

/**
 * @param {Place} one
 * @param {Place} other
 */
export const samePlace = (one, other) =>
  Math.hypot(one.x - other.x, one.y - other.y) <= 1.5 &&
  Math.abs(one.elevation - other.elevation) < 1e-3 &&
  one.level === other.level;

/**
 * Some data, with everything in it that has an x and a y moved.
 * @template T
 * @param {T} data
 * @param {{x: number, y: number}} by
 * @returns {T}
 */
export function shifted(data, by) {
  if (!by.x && !by.y) return data;
  return JSON.parse(JSON.stringify(data), (_, one) =>
    typeof one?.x === "number" && typeof one.y === "number" ? { ...one, x: one.x + by.x, y: one.y + by.y } : one,
  );
}

/** @type {(one: Place, other: Place) => boolean} A single pixel can put a token on the other side of an edge. */
export const samePixel = (one, other) =>
  samePlace(one, other) && Math.round(one.x) === Math.round(other.x) && Math.round(one.y) === Math.round(other.y);
