/** Finds the smallest rectangle round a region, from which the rules tell its sides and what it lies in. */

/** @import { Box } from "../../types/wire" */
/** @import { MapRegion } from "./regions.mjs" */
/** @import { Point } from "./geometry.mjs" */

const SAMPLES_A_SIDE = 24;
const ANGLES = Array.from({ length: 18 }, (_, n) => n * 5);

/** @type {WeakMap<MapRegion, Box>} */
const boxes = new WeakMap();

/**
 * Evenly spread points that are in a region.
 * @param {MapRegion} region
 * @returns {Point[]}
 */
export function samplesIn({ outline, left, top, right, bottom }) {
  const shares = Array.from({ length: SAMPLES_A_SIDE }, (_, n) => (n + 0.5) / SAMPLES_A_SIDE);
  return shares
    .flatMap((down) => shares.map((across) => ({ x: left + (right - left) * across, y: top + (bottom - top) * down })))
    .filter((point) => outline.testPoint(point));
}

/**
 * A point's coordinates along axes that are turned clockwise.
 * @param {Point} point
 * @param {number} angle In degrees.
 */
function turned({ x, y }, angle) {
  const [cos, sin] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)];
  return { x: x * cos + y * sin, y: y * cos - x * sin };
}

/**
 * @param {MapRegion} region
 * @returns {Box}
 */
function measure(region) {
  const [wide, high] = [region.right - region.left, region.bottom - region.top];
  const upright = { x: region.left + wide / 2, y: region.top + high / 2, width: wide, height: high, angle: 0 };
  const [points, cell] = [samplesIn(region), Math.max(wide, high) / SAMPLES_A_SIDE];
  // Whichever way it is turned, the outermost points are at the ends of their rows.
  const ends = points.filter(({ y }, n) => y !== points[n - 1]?.y || y !== points[n + 1]?.y);
  const tilted = (points.length ? ANGLES : []).map((angle) => {
    const all = ends.map((point) => turned(point, angle));
    const [xs, ys] = [all.map(({ x }) => x), all.map(({ y }) => y)];
    const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    const centre = turned({ x: (left + right) / 2, y: (top + bottom) / 2 }, -angle);
    return { ...centre, width: right - left + cell, height: bottom - top + cell, angle };
  });
  // Sampling is rough, so a tilted box must be clearly the smaller.
  const area = (/** @type {typeof upright} */ box) => box.width * box.height * (box.angle ? 1.1 : 1);
  const best = tilted
    .filter(({ angle }) => angle)
    .reduce((one, other) => (area(other) < area(one) ? other : one), upright);
  const filled = (wide * high * points.length) / SAMPLES_A_SIDE ** 2 / (best.width * best.height || 1);
  const { x, y, width, height, angle } = best;
  const round = Math.round;
  return {
    x: round(x),
    y: round(y),
    width: round(width),
    height: round(height),
    angle,
    filled: Math.min(1, round(filled * 100) / 100),
  };
}

/** @param {MapRegion} region */
export function boxOf(region) {
  const box = boxes.get(region) ?? measure(region);
  boxes.set(region, box);
  return box;
}

/**
 * Whether two points lie the same way from a region's box: beyond the same edges, or beyond none.
 * @param {MapRegion} region
 * @param {Point} one
 * @param {Point} other
 */
export function sameSide(region, one, other) {
  const box = boxOf(region);
  const side = (/** @type {Point} */ point) => {
    const { x, y } = turned({ x: point.x - box.x, y: point.y - box.y }, box.angle);
    return String([Math.sign(Math.trunc((2 * x) / box.width)) + 1, Math.sign(Math.trunc((2 * y) / box.height)) + 1]);
  };
  return side(one) === side(other);
}
